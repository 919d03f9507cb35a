"""What is sound in one language or plural form is no finding, and its faulty twin still is."""

import pytest

from redraft.formats.file import File
from redraft.projects.checks.files import read_beside, read_translations
from redraft.store.terms import new_term
from tests.projects.checks.checking import checker, found, messages


@pytest.mark.parametrize(
    ("check", "lang", "source", "sound", "faulty"),
    [
        ("punctuation", "ja", "Are you sure?", "よろしいですか。", "よろしいです。"),
        ("punctuation", "ja", "Really!", "本当！？", "本当？"),
        ("punctuation", "hy", "Are you sure?", "Վստա՞հ եք։", "Վստահ եք։"),
        ("punctuation", "my", "Are you sure?", "သေချာပါသလား။", "သေချာပါသည်။"),
        ("punctuation", "th", "Delete the file?", "ลบไฟล์หรือไม่", "ลบไฟล์"),
        ("punctuation", "pl", "In the year 2020", "W 2020 r.", "W roku 2020."),
        ("punctuation", "pl", "Total number of pieces", "Razem szt.", "Razem sztuk."),
        ("punctuation", "ru", "Infinite", "Беск.", "Бесконечно."),
        ("punctuation", "ru", "It ends in %1 day(s)", "Ещё %1 дн.", "Ещё %1 дней."),
        ("punctuation", "tr", "Sent to: {name}", "{name} kişisine gitti", "{name} kişisine gitti?"),
        ("numbers", "ar", "Wait 2 days", "انتظر يومين", "انتظر أياما"),
        ("numbers", "he", "Every 2 hours", "כל שעתיים", "כל שעה"),
        ("numbers", "fr", "The 19th century", "Le XIXe siècle", "Le XXe siècle"),
        ("numbers", "ja", "a week", "1週間", "2週間"),
        ("numbers", "pl", "1 hour", "godzina", "2 godziny"),
        ("doubled", "hi", "Go slowly", "धीरे धीरे जाओ", "घर में में जाओ"),
        ("doubled", "vi", "Always", "luôn luôn", "của của"),
        ("doubled", "tr", "Slowly", "yavaş yavaş", "dosyaları dosyaları"),
        ("doubled", "fr", "Have it made", "Le faire faire", "Le le faire"),
        ("placeholders", "fr", "Open {name}", "Ouvrir l’{name}", "Ouvrir l'{name}"),
        ("placeholders", "de", "Hi {{name}}", "Hallo {{ name }}", "Hallo {{ Name }}"),
        ("placeholders", "ja", "{n, plural, one {# a} other {# b}}", "{n}件", "件"),
    ],
)
def test_sound_and_faulty(check, lang, source, sound, faulty):
    assert not found(check, source, sound, languages=f"en {lang}")
    assert found(check, source, faulty, languages=f"en {lang}")


@pytest.mark.parametrize(
    ("lang", "source", "term", "sound", "faulty"),
    [
        ("ko", "file", "파일", "파일을 엽니다", "문서를 엽니다"),
        ("ko", "open", "열다", "파일을 엽니다", "파일을 닫습니다"),
        ("he", "file", "קובץ", "פתח את הקובץ", "פתח את המסמך"),
        ("ja", "open", "開く", "ファイルを開きます", "ファイルを開始します"),
        ("es", "delete", "eliminar", "Elimínelo", "Bórrelo"),
        ("it", "delete", "eliminare", "Eliminalo", "Cancellalo"),
    ],
)
def test_a_term_may_have_affixes(lang, source, term, sound, faulty):
    options = {"languages": f"en {lang}", "terms": [new_term(("en", lang), source, term)]}
    assert not found("terms", "Please open or delete the file", sound, **options)
    assert found("terms", "Please open or delete the file", faulty, **options)


@pytest.mark.parametrize(
    ("numbers", "source", "target", "is_sound"),
    [
        ("2", "%d files", "ملفان", True),
        ("2", "{days} days", "يومان", True),
        ("3, 4, 5, 6, …", "%d files", "ملفات", False),
        ("2", "%d files in %s", "ملفان في %s", False),  # %s would be given the number.
        ("2", "%1$d files in %2$s", "ملفان في %2$s", True),
        ("2", "%1$d files in %2$s", "%1$d ملفان", False),
        ("1", "One file", "%d ملف", True),
        ("1", "1 file", "%d ملف", True),
        ("1", "{user} sent a file", "أرسل ملفا", False),
    ],
)
def test_a_form_for_one_number_may_show_it_or_not(numbers, source, target, is_sound):
    note = f"Form for n = {numbers}"
    assert is_sound != bool(found("placeholders numbers", source, target, note, languages="en ar"))


@pytest.mark.parametrize(("first", "count"), [("%d файл", 0), ("Один файл", 1)])
def test_the_form_for_1_and_21_needs_its_count(first, count):
    forms = "".join(
        f'msgstr[{n}] "{it}"\n' for n, it in enumerate([first, "%d файла", "%d файлов"])
    )
    file = File("a.po", f'msgid "One file"\nmsgid_plural "%d files"\n{forms}'.encode())
    findings = checker("en ru").check_all(read_translations(file, ("en", "ru")))
    assert list(map(len, findings)) == [count, 0, 0]


def test_the_branches_of_a_message_may_differ():
    source = "{n, plural, =1 {1 of 30 files} other {{n} of 30 files}}"
    target = "{n, plural, one {# z 30} few {# z 30} many {# z 30} other {# z 30}}"
    assert messages("placeholders numbers", source, target, languages="en pl") == []
    assert found("numbers", source, target.replace("30", "40"), languages="en pl")


def beside(suffix, source, target):
    files = File(f"fr{suffix}", target.encode()), File(f"en{suffix}", source.encode())
    segments = read_beside(*files, ("en", "fr"))
    findings = checker("en fr").check_all(segments)
    return [
        (it.key, each.check) for it, own in zip(segments, findings, strict=True) for each in own
    ]


def test_one_text_under_two_keys_may_have_two_translations():
    source = '{"nav": "Archive", "action": "Archive"}'
    assert beside(".json", source, '{"nav": "Archives", "action": "Archiver"}') == []


def test_an_apostrophe_that_java_needs_doubled():
    source = "a = Open the item {0}\nb = Open the item {0}"
    target = "a = Ouvrir l''article {0}\nb = Ouvrir l'article {0}"
    assert beside(".properties", source, target) == [("b", "placeholders")]
