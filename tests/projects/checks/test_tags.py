import pytest

from tests.projects.checks.checking import found, messages

TAGS = [
    ("<b>a</b> <i>b</i><br/>", "<i>x</i><br/> <b>y</b>", []),
    ("<b>a</b>", "</b>x<b>", ["</b> is out of order"]),
    ("<b>a</b> <i>b</i>", "<b>x <i>y</b></i>", ["</b> is out of order"]),
    ("a</b> <b>b", "x</b> <b>y", []),
    ("<p>a<br>b</p>", "<p>x y<br></p>", []),
    ("<b>a</b>", "x</b>", ["<b> is missing"]),
    ("%s", "%s %s", ["%s is there too often"]),
    ("%s", '%s %d <x id="2"/>', ["%d is not in the source", '<x id="2"/> is not in the source']),
    ("a < b, 5% less", "x < y, 5%ige", []),
    ("{n, select, other {files}}", "{n, select, other {Dateien}}", []),
    ("Tom &amp; Jerry", "Tom und Jerry", []),
    ("a <first name> here", "ein <Vorname> hier", []),
    ("**Stop** it", "**Halt es an", ["** is missing"]),
]
PLURAL = "{n, plural, one {# file} other {# files}}"
PLACEHOLDERS = [
    ("%s has %d", "%s hat %d", None),
    ("%s has %d", "%2$d in %1$s", None),
    ("%s has %d", "%d in %s", "write %2$d … %1$s"),
    ("%s has %d", "%2$s in %1$d", "%1$s is missing"),
    ("%s has %d", "%2$d in %s", "%1$s is missing"),
    ("%s, %s: %.1f", "%.1f: %s, %s", "write %3$.1f … %1$s … %2$s"),
    ("%1$s has %2$d", "%2$d in %1$s", None),
    ("%(a)s has %(b)d", "%(b)d in %(a)s", None),
    ("%d by %d", "%dx%d", None),
    ("%d per cent", "%d %%", None),
    ("%d per cent", "%d %", "A % belongs to no placeholder"),
    ("%d%% done", "%d %% fertig", None),
    ("%d files", "%%d Dateien", "%d is missing"),
    ("%1 per cent", "%1 %", None),
    ("page %1", "Seite %10", "%1 is missing"),
    ("page %1", "Seite %1 %2", "%2 is not in the source"),
    ("Hello $user", "Hallo $username", "$user is missing"),
    ("Hello {name}", "Hallo {{name}", "A brace"),
    ("Hello {name}", "Hallo {name}}", "A brace"),
    ("Hello {name}", "Hallo {{name}}", "A brace"),
    ("Hello {{name}}", "Hallo {{name}", "{{name}} is missing"),
    ("Hello {{name}}", "Hallo {{name}}", None),
    ("Hello", "Hallo }", "A brace"),
    (PLURAL, "{n, plural, one {# plik} few {# pliki} other {# plików}}", None),
    (PLURAL, "{n, plural, other {#個}}", None),
    (PLURAL, "{n, Plural, one {# Datei} other {# Dateien}}", "plural or choice are broken"),
    (PLURAL, "{n, plural, one {# Datei} other {# Dateien}", "plural or choice are broken"),
    (PLURAL, "{n, plural, one {Datei} other {Dateien}}", "# is missing"),
]


@pytest.mark.parametrize(("source", "target", "expected"), TAGS)
def test_tags_are_counted_and_must_nest(source, target, expected):
    assert messages("tags placeholders", source, target) == [f"The tag {it}." for it in expected]


@pytest.mark.parametrize(("source", "target", "expected"), PLACEHOLDERS)
def test_placeholders_are_read_as_a_program_reads_them(source, target, expected):
    said = messages("tags placeholders", source, target)
    assert expected in said[0] if expected else not said


def test_markup_and_placeholders_are_checks_of_their_own():
    findings = found("tags placeholders numbers", '<x id="1"/> has %1$s', "Es hat nichts")
    assert [(it.check, it.subject) for it in findings] == [
        ("tags", '<x id="1"/>'),
        ("placeholders", "%1$s"),
    ]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("Sieh unsere Seite.", ["formatting of “our new site”", "formatting of “new”"]),
        ('Sieh <g id="1">unsere Seite</g>.', ["formatting of “new”"]),
        ('Sieh <g id="1">unsere Seite</g></g>.', ['tag <g id="2">']),
    ],
)
def test_lost_formatting_is_named_by_its_words(target, expected):
    source = 'See <g id="1">our <g id="2">new</g> site</g>.'
    assert messages("tags", source, target) == [f"The {it} is missing." for it in expected]
