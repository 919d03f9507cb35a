"""A translation has the forms that the reading program wants, each from a source that suits it."""

import gettext
import json
import re
import shutil
import subprocess

import pytest

from redraft.formats.documents.identity import find_again
from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit, Segment
from redraft.language.plurals import qt_rule
from tests.formats.documents.translating import opened, sources, translated

LRELEASE = shutil.which("lrelease", path="/usr/lib/qt6/bin") or shutil.which("lrelease")
QT_LANGUAGES = "ar cs cy de fr ga he hu is ja lt lv mt pl pt pt_PT ro ru sl tr"
QT = """<TS version="2.1"><context><name>A</name><message numerus="yes"><source>%n file(s)</source>
<translation type="unfinished"/></message></context></TS>"""


def forms(text, source="en", target="ru"):
    document = open_document(json.dumps(text).encode(), "a.json", source, target)
    return {segment.key: segment.source for segment in document.segments}


@pytest.mark.skipif(not LRELEASE, reason="needs Qt's lrelease")
@pytest.mark.parametrize("lang", QT_LANGUAGES.split())
def test_qt_takes_the_forms_as_they_are_meant(lang, tmp_path):
    document, path = opened("a.ts", QT, lang), tmp_path / "a.ts"
    path.write_bytes(document.write({n: Edit(f"%n {n}", True) for n in range(6)}))
    compiled = subprocess.run([LRELEASE, path], capture_output=True, text=True, check=True)
    assert "1 finished" in compiled.stdout
    assert "plural forms" not in compiled.stdout + compiled.stderr  # It warns of too many.

    command = [LRELEASE.replace("lrelease", "lconvert"), "-of", "po", path]
    header = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    theirs, ours = (
        gettext.c2py(re.search("plural=(.*?);", rule)[1])
        for rule in (header.replace('"\n"', ""), qt_rule(lang))
    )
    assert list(map(ours, range(300))) == list(map(theirs, range(300)))
    assert len(document.segments) == len(set(map(theirs, range(300))))


@pytest.mark.parametrize(
    ("lang", "names"),
    [("fr", ["0, 1", "2, 3, 4, 5, …"]), ("he", ["1", "0, 2, 3, 4, …"]), ("hu", ["0, 1, 2, 3, …"])],
)
def test_qt_s_forms_know_their_numbers(lang, names):
    found = [segment.plural_form for segment in opened("a.ts", QT, lang).segments]
    assert found == [f"Form for n = {name}" for name in names]


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext's msgfmt")
@pytest.mark.parametrize(("lang", "one"), [("ru", "1 FILES"), ("de", "ONE FILE")])
def test_gettext_shows_21_where_the_singular_has_no_count(lang, one, tmp_path):
    template = (
        '#, c-format\nmsgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    )
    document = opened("a.pot", template, lang)
    texts = [segment.source.upper().replace("%D", "%d") for segment in document.segments]
    written = document.write({n: Edit(text, True) for n, text in enumerate(texts)})
    subprocess.run(["msgfmt", "--check", "-o", tmp_path / "a.mo", "-"], input=written, check=True)
    with (tmp_path / "a.mo").open("rb") as file:
        catalog = gettext.GNUTranslations(file)
    shown = [catalog.ngettext("One file", "%d files", n).replace("%d", str(n)) for n in (1, 21)]
    assert shown == [one, "21 FILES"]


@pytest.mark.parametrize(
    ("singular", "target", "source"),
    [
        ("One file", "ru", "{{count}} files"),
        ("One file", "fr", "{{count}} files"),  # It is for 0 too.
        ("One file", "pl", "One file"),
        ("{{count}} file", "ru", "{{count}} file"),
    ],
)
def test_a_form_for_many_numbers_has_the_count(singular, target, source):
    assert forms({"a_one": singular, "a_other": "{{count}} files"}, "en", target)["a_one"] == source


def test_icu_keeps_the_singular_for_1_alone():
    found = forms({"a": "{n, plural, one {One file} other {# files}}"})["a"]
    rest = " ".join(f"{name} {{# files}}" for name in ("one", "few", "many", "other"))
    assert found == f"{{n, plural, =1 {{One file}} {rest}}}"


@pytest.mark.parametrize(
    ("text", "source", "keys"),
    [
        ({"a_other": "{{count}} 件"}, "ja", ["a_one", "a_other"]),
        ({"a": {"other": "%{count} 件"}}, "ja", ["a.one", "a.other"]),
        ({"a_other": "%d 件"}, "ja", ["a_one", "a_other"]),
        ({"a_one": "plik", "a_few": "pliki", "a_many": "plików"}, "pl", ["a_one", "a_other"]),
        ({"a_one": "{{count}} file"}, "en", ["a_one", "a_other"]),
        ({"a": "{{count}} file", "a_other": "{{count}} files"}, "en", ["a", "a_other"]),
        ({"kind_other": "Other"}, "en", ["kind_other"]),
        ({"step_one": "First", "step_two": "Second"}, "en", ["step_one", "step_two"]),
    ],
)
def test_forms_are_made_from_whichever_the_source_has(text, source, keys):
    document = open_document(json.dumps(text).encode(), "a.json", source, "de")
    written = document.write({n: Edit(f"{s.source}!") for n, s in enumerate(document.segments)})
    assert list(forms(json.loads(written), "de", "de")) == keys == list(forms(text, source, "de"))


def test_android_and_fluent_gain_other():
    items = '<item quantity="one">%d a</item><item quantity="many">%d b</item>'
    written = translated("a.xml", f'<resources><plurals name="p">{items}</plurals></resources>')
    assert re.findall(r'"(\w+)">%D (\w)', written) == [("one", "A"), ("other", "B")]
    written = translated("a.ftl", "a = { $n ->\n  *[other] { $n } x\n}")
    assert written == "a = { $n ->\n   [one] { $n } X\n  *[other] { $n } X\n}"


def test_a_form_for_one_number_may_do_without_its_code():
    item = '<item quantity="other"><xliff:g>%d</xliff:g> files</item>'
    text = f'<resources xmlns:xliff="urn:x"><plurals name="p">{item}</plurals></resources>'
    assert '"two">ملفان</item>' in translated("a.xml", text, "ملفان", "ar")


def test_work_on_qt_s_forms_is_found_by_their_numbers():
    names = ["1", "2", "0, 3, 4, 5, …"]  # As Hebrew was once read.
    earlier = [Segment("%n file(s)", note=f"A\nForm for n = {name}") for name in names]
    assert find_again(opened("a.ts", QT, "he"), earlier) == ({0: 0, 2: 1}, [])


def test_work_on_a_form_is_found_when_its_source_is_another():
    text = '{"a_one": "One file", "a_other": "{{count}} files"}'
    earlier = opened("a.json", text, "pl").segments  # As Russian was once read.
    document = opened("a.json", text, "ru")
    indexes = find_again(document, earlier).indexes.values()
    assert [document.segments[index].key for index in indexes] == [it.key for it in earlier]


@pytest.mark.parametrize(("own", "wanted"), [("zh-Hans", "zh-CN"), ("de", "de-DE"), ("nb", "no")])
def test_a_string_catalog_keeps_its_name_for_the_language(own, wanted):
    done = {"localizations": {own: {"stringUnit": {"state": "translated", "value": "x"}}}}
    text = json.dumps({"sourceLanguage": "en", "strings": {"a": done, "b": {}}})
    strings = json.loads(translated("a.xcstrings", text, target=wanted))["strings"]
    assert [list(string["localizations"]) for string in strings.values()] == [[own], [own]]
    strings = json.loads(translated("a.xcstrings", text, target="zh-TW"))["strings"]
    assert list(strings["b"]["localizations"]) == ["zh-TW"]


def test_a_strings_dictionary_offers_its_words_alone():
    text = """<plist><dict><key>left</key><dict>
    <key>NSStringLocalizedFormatKey</key><string>%#@n@ left</string>
    <key>n</key><dict><key>NSStringFormatSpecTypeKey</key><string>NSStringPluralRuleType</string>
    <key>NSStringFormatValueTypeKey</key><string>lld</string>
    <key>one</key><string>%lld file</string><key>other</key><string>%lld files</string>
    </dict></dict></dict></plist>"""
    assert sources("a.stringsdict", text, "ja") == ["%#@n@ left", "%lld files"]
