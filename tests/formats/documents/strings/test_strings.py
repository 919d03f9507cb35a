import json

import pytest

from redraft.text.errors import InputError
from tests.formats.documents.translating import opened, sources, translated


def android(body):
    return f'<resources xmlns:xliff="urn:x">{body}</resources>'


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.json",
            '{"a": {"b": ["x", 1, null]}, // c\n "d": "\\u00e9\\n",}',
            '{"a": {"b": ["X", 1, null]}, // c\n "d": "\\u00c9\\n",}',
        ),
        (
            "a.arb",
            '{"@@locale": "en", "a": "x", "@a": {"description": "y"}}',
            '{"@@locale": "de", "a": "X", "@a": {"description": "y"}}',
        ),
        (
            "a.json",
            '{"a": {"message": "x", "description": "y"}}',
            '{"a": {"message": "X", "description": "y"}}',
        ),
        (
            "a.yml",
            "en:\n  a: &k x # c\n  b: *k\n  c: [ 'y', 3]\n  d: [:a]\n",
            "de:\n  a: &k X # c\n  b: *k\n  c: [ 'Y', 3]\n  d: [:a]\n",
        ),
        (
            "a.yml",
            "a: |\n  x\n  y\n\nb: >-\n  x\n  y\n\n  z\n",
            "a: |\n  X\n  Y\n\nb: >-\n  X Y\n\n  Z\n",
        ),
        (
            "a.xml",
            android("<string name='a'>it\\'s <b>x</b> <xliff:g>%d</xliff:g></string>"),
            android("<string name='a'>IT\\'S <b>X</b> <xliff:g>%d</xliff:g></string>"),
        ),
        (
            "a.xml",
            android("<string-array><item>x</item><item>@string/a</item></string-array>"),
            android("<string-array><item>X</item><item>@string/a</item></string-array>"),
        ),
        (
            "a.xml",
            android("<string><![CDATA[<b>x</b>]]></string>"),
            android("<string><![CDATA[<B>X</B>]]></string>"),
        ),
        (
            "a.xml",
            android('<string>x</string>\n <string translatable="false">y</string>'),
            android("<string>X</string>"),
        ),
        ("a.strings", '/* "c" */ "a" = "x\\n\\"y\\""; // d', '/* "c" */ "a" = "X\\n\\"Y\\""; // d'),
        (
            "a.properties",
            "# c\na\\ b : x \\\n  \\u00e9\r\nc=it''s {0}",
            "# c\na\\ b : X \\u00c9\r\nc=IT''S {0}",
        ),
        (
            "a.resx",
            '<root><data name="a"><value>x</value></data><data name="&gt;&gt;a">'
            "<value>x</value></data></root>",
            '<root><data name="a"><value>X</value></data><data name="&gt;&gt;a">'
            "<value>x</value></data></root>",
        ),
        (
            "a.ftl",
            "a = x { $n }\n    y\n  .title = z\n  .accesskey = z\n",
            "a = X { $n }\n    Y\n  .title = Z\n  .accesskey = z\n",
        ),
    ],
)
def test_keys_comments_and_escapes_stay(name, text, expected):
    assert translated(name, text) == (expected or text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.arb", '{"key": "x", "@key": {"description": "Why"}}'),
        ("a.yml", "# Why\nkey: x"),
        ("a.xml", android('<!-- Why --><string name="key">x</string>')),
        ("a.strings", '/* Why */\n"key" = "x";'),
        ("a.properties", "# Not this\n\n# Why\nkey=x"),
        ("a.resx", '<root><data name="key"><value>x</value><comment>Why</comment></data></root>'),
        ("a.ftl", "# Why\nkey = x"),
    ],
)
def test_the_key_and_the_comment_are_context(name, text):
    assert [(s.key, s.note) for s in opened(name, text).segments] == [("key", "key\nWhy")]


@pytest.mark.parametrize(
    ("name", "frame", "form", "separator"),
    [
        ("a.json", "{{\n  {}\n}}", '"n_{}": "{}"', ",\n  "),
        ("a.yml", "n:\n  {}\nm: 1\n", "{}: {}", "\n  "),
        ("a.yml", "n: {{ {} }}", "{}: {}", ", "),
        ("a.xml", android("<plurals>\n {}\n</plurals>"), '<item quantity="{}">{}</item>', "\n "),
        ("a.ftl", "n = {{ $n ->\n    {}\n  }}\n", "[{}] {}", "\n    "),
    ],
)
@pytest.mark.parametrize(
    ("target", "forms"),
    [
        ("pl", {"one": "FILE", "few": "FILES", "many": "FILES", "other": "FILES"}),
        ("ja", {"other": "FILES"}),
    ],
)
def test_plural_forms_are_the_target_languages(name, frame, form, separator, target, forms):
    def message(forms):
        text = frame.format(separator.join(form.format(*item) for item in forms.items()))
        return text.replace(" [other]", "*[other]")

    written = translated(name, message({"one": "file", "other": "files"}), target=target)
    assert written.split() == message(forms).split()


@pytest.mark.parametrize(
    ("target", "branches"),
    [
        ("de", "=0{none}one{a}  other{{n} b}"),
        ("ja", "=0{none} other{{n} b}"),
        ("pl", "=0{none} one{a} few{{n} b} many{{n} b} other{{n} b}"),
    ],
)
def test_an_icu_plural_gets_the_target_languages_branches(target, branches):
    frame = "Got {g, select, other{{n, plural, %s}}}."
    arb = json.dumps({"k": frame % "=0{none}one{a}  other{{n} b}"})
    assert [segment.source for segment in opened("a.arb", arb, target).segments] == [
        frame % branches
    ]


def test_an_exact_branch_can_stand_for_its_category():
    message = "{n, plural, =1{a} other{b}}"
    assert opened("a.arb", json.dumps({"k": message})).segments[0].source == message


def test_a_plural_form_says_which_numbers_take_it():
    segments = opened("a.json", '{"n_one": "a", "n_other": "b"}', "pl").segments
    assert segments[1].note == "n_few\nForm for n = 2, 3, 4, 22, …"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{\n"a": x}', "line 2: broken JSON"),
        ("a.json", "```json\n{}\n```", "line 1: broken JSON: Expecting value, at '```json'"),
        ("a.json", " \n", "is empty"),
        ("a.ts", "", "is empty"),
        ("a.json", "[" * 200 + "]" * 200, "nested more than"),
        ("a.yml", "a: b\n c: d", "line 2: broken YAML"),
        ("a.strings", '"a" = "b";\n"c" = ', "line 2: expected an entry"),
        ("a.properties", "a=b\nc=\\u12", "line 2: .* four hex digits"),
        ("a.ftl", "a = b\nc = {", "line 2: broken Fluent"),
        ("a.resx", '<!DOCTYPE r [<!ENTITY e "x">]><r/>', "uses the entity e"),
        ("a.xcstrings", '{"sourceLanguage": "en", "strings": {"a": 1}}', "no string catalog"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        opened(name, text)


@pytest.mark.parametrize("end", ["\r", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ftl", "z = 1\n# Its note\na =\n    one\n    two\nb = three\n"),
        ("a.yml", "z: '1'\n# Its note\na: |-\n  one\n  two\nb: three\n"),
    ],
)
def test_any_line_end_is_read_and_kept(name, text, end):
    saved = text.replace("\n", end)
    assert [(s.source, s.note) for s in opened(name, saved).segments[1:]] == [
        ("one\ntwo", "a\nIts note"),
        ("three", "b"),
    ]
    for word in ("one", "two", "three"):
        text = text.replace(word, word.upper())
    assert translated(name, saved) == text.replace("\n", end)


def test_spaces_at_the_ends_of_fluents_lines_are_no_text():
    [segment] = opened("a.ftl", "# Note  \na =  \n    one  \n    two  \n").segments
    assert (segment.source, segment.note) == ("one\ntwo", "a\nNote")


def test_a_comment_may_follow_jsons_last_comma():
    assert translated("a.jsonc", '{"a": "b", // c\n}') == '{"a": "B", // c\n}'


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.json", '{"k": "%s"}'),
        ("a.yml", 'k: "%s"'),
        ("a.properties", "k=%s"),
        ("a.strings", '"k" = "%s";'),
        ("a.xml", android("<string>%s</string>")),
    ],
)
def test_the_escaped_halves_of_an_emoji_are_joined(name, frame):
    assert sources(name, frame % r"a \ud83d\ude00 \ud83d b") == ["a 😀 \ufffd b"]


def test_a_plural_form_after_other_goes_with_its_comma():
    text = '{"n_other": "b", "x": "c" ,\n "n_one": "a"}'
    assert translated("a.json", text, target="ja") == '{"n_other": "B", "x": "C"}'


def test_the_order_of_a_date_is_no_text_but_may_be_changed():
    text = "order:\n- year\n- month\n- day\n"
    assert sources("a.yml", text) == [":year", ":month", ":day"]
    assert translated("a.yml", text, "Jahr") == text
    swapped = {":year": ":day", ":month": ":month", ":day": ":year"}
    assert translated("a.yml", text, swapped.get) == "order:\n- day\n- month\n- year\n"


@pytest.mark.parametrize(
    ("name", "typed", "written"),
    [
        ("a.arb", "Ouvrir l'{name} d'ici", "Ouvrir l’{name} d'ici"),
        ("a.arb", "Ouvrir '{name}'", "Ouvrir ‘{name}’"),
        ("a.arb", "開く'{name}'", "開く‘{name}’"),
        ("a.json", "Ouvrir l'{name}", "Ouvrir l'{name}"),  # Nothing says that it is ICU's.
    ],
)
def test_an_apostrophe_disables_no_placeholder(name, typed, written):
    assert json.loads(translated(name, '{"a": "Open {name}"}', typed)) == {"a": written}
