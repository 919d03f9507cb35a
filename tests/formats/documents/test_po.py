import shutil
import subprocess

import polib
import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit, Segment
from redraft.text.errors import InputError
from tests.formats.reading import pairs, read

HEADER = (
    'msgid ""\nmsgstr ""\n"Language: {}\\n"\n"Content-Type: text/plain; charset={}\\n"\n\n'.format
)
PLURAL = 'msgid "%d file"\nmsgid_plural "%d files"\n'
CATALOGUE = HEADER("de", "UTF-8") + (
    '#no space\nmsgctxt "menu"\nmsgid "Op"\n"en"\nmsgstr\n"Öffnen\u2028\\"x\\""\n\n'
    '#, fuzzy\n#~ msgid "Old"\n#~ msgstr "Alt"\n\n'
    '#. A button\n#: a.c:1\n#, c-format\nmsgid "Save %s\\n"\nmsgstr ""\n\n'
    '#, c-format, fuzzy\n#| msgid "Shut"\nmsgid "Close"\nmsgstr "Zu"\n'
)


def document(text, lang="de", charset="utf-8"):
    return open_document(text.encode(charset), "a.po", "en", lang)


@pytest.fixture
def msgfmt():
    if not shutil.which("msgfmt"):
        pytest.skip("needs gettext's msgfmt")
    command = ["msgfmt", "-c", "-o", "-", "-"]
    return lambda data: subprocess.run(command, input=data, capture_output=True).returncode


def test_only_confirmed_entries_are_learned():
    assert pairs("a.po", CATALOGUE) == [("Open", 'Öffnen\u2028"x"')]
    assert read("a.po", CATALOGUE)[1] == {"empty side": 1, "not confirmed": 1}
    assert pairs("a.po", CATALOGUE, "de", "en") == [('Öffnen\u2028"x"', "Open")]


@pytest.mark.parametrize("wanted", [("en", "fr"), ("de", "fr")])
def test_another_language_is_refused(wanted):
    with pytest.raises(InputError, match=r"languages found: .*de"):
        read("a.po", CATALOGUE, *wanted)


@pytest.mark.parametrize(
    ("lang", "count", "one"), [("de", 2, 0), ("ru", 3, 0), ("ar", 6, 1), ("ja", 1, None)]
)
def test_plural_forms_follow_the_language(lang, count, one):
    text = HEADER(lang, "UTF-8") + PLURAL + "".join(f'msgstr[{i}] "{i}"\n' for i in range(count))
    forms = [("%d file" if form == one else "%d files", str(form)) for form in range(count)]
    assert pairs("a.po", text, "en", lang) == [("%d file", "0")] * (one is None) + forms


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('msgid "a"\nmsgstr "cut of', 2),
        ('msgid "a"\nmsgstr "b"\n\nmsgid "c"\n', 4),
        ('msgid "a"\nmsgstr', 1),
        ('msgid "a"\nmsgid "b"\nmsgstr "c"', 2),
        ('msgstr "a"', 1),
        ("/etc/hostname", 1),
    ],
)
def test_a_broken_catalogue_is_refused_with_its_line(text, line):
    with pytest.raises(InputError, match=f"a.po, line {line}: broken"):
        read("a.po", text)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_writing_changes_only_the_entries_named(end, msgfmt):
    opened = document(CATALOGUE.replace("\n", end))
    assert opened.segments[1:] == [Segment("Save %s\n", note="A button"), Segment("Close", "Zu")]
    written = opened.write({1: Edit("%s sichern"), 2: Edit("Schließen", confirmed=True)})
    expected = CATALOGUE.replace(
        '#, c-format\nmsgid "Save %s\\n"\nmsgstr ""',
        '#, fuzzy, c-format\nmsgid "Save %s\\n"\nmsgstr "%s sichern\\n"',
    ).replace(', fuzzy\n#| msgid "Shut"', "")
    assert written.decode() == expected.replace("Zu", "Schließen").replace("\n", end)
    assert msgfmt(written) == 0


@pytest.mark.parametrize(
    "header", ["", HEADER("", 'CHARSET\\n"\n"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;')]
)
def test_a_template_becomes_a_catalogue(header, msgfmt):
    opened = document(header + PLURAL + 'msgstr[0] ""\nmsgstr[1] ""\n', "pl")
    assert [segment.source for segment in opened.segments] == ["%d file", "%d files", "%d files"]
    forms = ["%d plik", "%d pliki", "%d plików"]
    written = opened.write({i: Edit(form, confirmed=True) for i, form in enumerate(forms)})
    assert msgfmt(written) == 0
    [entry] = catalogue = polib.pofile(written.decode())
    assert (list(entry.msgstr_plural.values()), entry.fuzzy) == (forms, False)
    assert catalogue.metadata["Language"] == "pl"
    assert polib.pofile(opened.write({0: Edit("x", confirmed=True)}).decode())[0].fuzzy


def test_the_charset_is_kept_while_it_suffices():
    text = HEADER("ru", "CP1251") + 'msgid "Yes"\nmsgstr "Да"\n\nmsgid "No"\nmsgstr ""\n'
    opened = document(text, "ru", "cp1251")
    assert "Нет".encode("cp1251") in opened.write({1: Edit("Нет")})
    written = opened.write({1: Edit("Нет ✅", confirmed=True)})
    assert pairs("a.po", written, "en", "ru") == [("Yes", "Да"), ("No", "Нет ✅")]


def test_a_catalogue_may_be_for_a_variant_of_english():
    text = HEADER("en_GB", "UTF-8") + 'domain "app"\n\nmsgid "color"\nmsgstr "colour"\n'
    assert pairs("a.po", text, "en", "en-GB") == [("color", "colour")]


def test_each_plural_form_says_which_numbers_it_is_for():
    notes = [s.note for s in document("#. Count\n" + PLURAL + 'msgstr[0] ""\n', "cs").segments]
    assert notes == [f"Form for n = {n}\nCount" for n in ("1", "2, 3, 4", "0, 5, 6, 7, …")]


@pytest.mark.parametrize("escaped", [r"\033[1mA\033[0m", r"\x1b[1mA", r"A\a\b\v", r"\\033 \\"])
def test_escapes_are_written_as_they_came(escaped):
    opened = document(f'{HEADER("de", "UTF-8")}msgid "{escaped}"\nmsgstr ""\n')
    written = opened.write({0: Edit(opened.segments[0].source)})
    assert written.decode().endswith(f'msgstr "{escaped}"\n')


def test_numeric_escapes_are_bytes_and_swallow_no_digit():
    opened = document('msgid "T\\303\\274r\\x1b"\nmsgstr ""\n')
    assert opened.segments[0].source == "Tür\x1b"
    assert opened.write({0: Edit("\x1bDatei")}).endswith(b'msgstr "\\033Datei"\n')


@pytest.mark.parametrize("name", ["German", "Deutsch", "german (Germany)", "German <de@li.org>"])
def test_the_header_may_spell_out_its_language(name):
    text = f'{HEADER(name, "UTF-8")}msgid "a"\nmsgstr "b"\n'
    assert (pairs("a.po", text), len(document(text).segments)) == ([("a", "b")], 1)
    with pytest.raises(InputError, match="is not en to fr: its header says Language: "):
        document(text, "fr")


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_and_line_ends_are_kept(codec):
    def saved(target):
        return f'\ufeff{HEADER("de", "UTF-8")}msgid "a"\nmsgstr "{target}"\n'.replace("\n", "\r\n")

    written = document(saved(""), charset=codec).write({0: Edit("ß", confirmed=True)})
    assert written == saved("ß").encode(codec)


def test_a_catalogue_of_copies_is_untranslated():
    opened = document("".join(f'msgid "Open {n}"\nmsgstr "Open {n}"\n' for n in ("it", "up", "us")))
    assert [segment.target for segment in opened.segments] == ["", "", ""]
