# ruff: noqa: E501
import json
import random
from dataclasses import replace

import pytest

from redraft.formats.documents.opening import open_document
from redraft.projects.sync.syncing import sync_file
from redraft.text.errors import InputError
from tests.projects.sync.checkout import Checkout
from tests.projects.sync.layouts import BILINGUAL, MONOLINGUAL

KEYS = [f"{group}.{name}" for group in ("menu", "page") for name in "abcd"]


@pytest.mark.parametrize("suffix", MONOLINGUAL | BILINGUAL)
def test_a_file_ends_as_if_it_had_been_written_whole(office, suffix):
    write, chance = (MONOLINGUAL | BILINGUAL)[suffix], random.Random(suffix)
    strings = {key: (f"Text {key}", f"Wort {key}") for key in KEYS[1::2]}
    newline = chance.choice(["\n", "\r\n"])
    app = Checkout(office, suffix, target=write(strings, "de").replace("\n", newline))
    for step in range(10):
        for key in chance.sample(KEYS, 2) if step else ():
            if key in strings and len(strings) > 2 and chance.random() < 0.5:
                del strings[key]
            else:
                strings[key] = f"Text {key} {step}", f"~Text {key} {step}"
        strings = dict(sorted(strings.items()))
        app.source = write(strings)
        assert bool(app.check()) == bool(step)
        app.sync()
        assert app.check() == []
        if suffix in MONOLINGUAL:
            assert app.target == write(strings, "de").replace("\n", newline)
        else:
            segments = open_document(app.target.encode(), f"a.{suffix}", "en", "de").segments
            expected = [(*pair, pair[1][0] != "~") for pair in strings.values()]
            assert [(it.source, it.target, it.confirmed) for it in segments] == expected
            assert "\n" not in app.target.replace(newline, "")
        assert app.states() == [
            "machine" if it[0] == "~" else "reviewed" for _, it in strings.values()
        ]


# A format, a source and its translation, and both after the source has changed.
CHANGES = {
    "the translator's order, escapes and own keys stay": (
        "json",
        '{"a": "One", "b": "Two"}',
        '{\n\t"own": "Eigen",\n\t"b" : "Zw\\u00f6", // Sic\n\t"a": "✓"\n}',
        '{"a": "One", "b": "Two", "c": "Three", "n": 3}',
        '{\n\t"own": "Eigen",\n\t"b" : "Zw\\u00f6", // Sic\n\t"c": "~Three",\n\t"n": 3,\n\t"a": "✓"\n}',
    ),
    "a new key and a new place in a list keep the translation": (
        "json",
        '{"a": "One", "list": ["Red", "Blue"]}',
        '{"a": "Eins", "list": ["Rot", "Blau"]}',
        '{"b": "One", "list": ["Green", "Red", "Blue"]}',
        '{"b": "Eins", "list": ["~Green", "Rot", "Blau"]}',
    ),
    "one and many alone are no plural forms": (
        "json", '{"a": "A"}', '{"a": "Ä"}', '{"to_one": "One", "to_many": "Many"}', '{"to_one": "~One", "to_many": "~Many"}'
    ),
    "a list becomes a group, and a group a number": (
        "json", '{"a": ["One"], "b": {"c": "Two"}}', '{"a": ["Eins"], "b": {"c": "Zwei"}}', '{"a": {"x": "Six"}, "b": 1}', '{"a": {"x": "~Six"}, "b": 1}'
    ),
    "an empty value is no translation": (
        "json", '{"a": "One"}', '{"a": ""}', '{"a": "One"}', '{"a": "~One"}'
    ),
    "flat keys stand for nested ones": (
        "json", '{"a": {"b": "One"}}', '{"a.b": "Eins"}', '{"a": {"b": "Two"}}', '{"a.b": "~Two"}'
    ),
    "notes on a string go with it, and are not added": (
        "arb",
        '{"@@locale": "en", "a": "One", "@a": {"description": "A"}}',
        '{"@@locale": "de", "a": "Eins", "@a": {"description": "A"}}',
        '{"@@locale": "en", "b": "Two", "@b": {"description": "B"}}',
        '{"@@locale": "de", "b": "~Two"}',
    ),
    "YAML takes the translation's indentation": (
        "yml",
        "en:\n  a: One\n",
        "de:\n    # First\n    a: 'Eins'  # Sure\n",
        "en:\n  a: One\n  b:\n    c: |\n      Two\n      lines\n    d:\n    - Red\n",
        "de:\n    # First\n    a: 'Eins'  # Sure\n    b:\n      c: |\n        ~Two\n        lines\n      d:\n      - ~Red\n",
    ),
    "a plain string may do for plural forms": (
        "yml",
        "en:\n  n:\n    one: A file\n    other: Files\n",
        "de:\n  n: Datei(en)\n",
        "en:\n  n:\n    one: A file\n    other: Files\n  b: Two\n",
        "de:\n  n: Datei(en)\n  b: ~Two\n",
    ),
    "a string becomes plural forms": (
        "yml",
        "en:\n  n: Files here\n",
        "de:\n  n: Dateien\n",
        "en:\n  n:\n    one: A file\n    other: Files\n",
        "de:\n  n:\n    one: ~A file\n    other: ~Files\n",
    ),
    "comments stay, and what is not for translation stays out": (
        "xml",
        '<resources>\n  <string name="a">One</string>\n  <string name="b">Two</string>\n</resources>',
        '<resources>\n  <!-- Main -->\n  <string name="a">Eins</string>\n  <string name="b">@string/ok</string>\n</resources>',
        '<resources>\n  <string name="b">Two</string>\n  <string name="c" translatable="false">Id</string>\n  <color name="d">#fff</color>\n  <string name="e">A <b>bold</b> one</string>\n</resources>',
        '<resources>\n  <!-- Main -->\n  <string name="b">@string/ok</string>\n  <string name="e">~A <b>bold</b> one</string>\n</resources>',
    ),
    "a translator's own variants stay beside a new attribute": (
        "ftl",
        "a = Mail for { $n }\n",
        "a =\n    { $n ->\n        [one] Brief\n       *[other] Briefe\n    }\n",
        "a = Mail for { $n }\n    .title = Mail\n",
        "a =\n    { $n ->\n        [one] Brief\n       *[other] Briefe\n    }\n    .title = ~Mail\n",
    ),
    "Markdown keeps a translator's note, links, code and front matter": (
        "md",
        "---\ntitle: Pump\ndate: 1\n---\n\n- Open [it](a).\n- Shut it.\n\n```\n# go\n```\n\nThe end.\n",
        "---\ntitle: Pumpe\ndate: 1\nlang: de\n---\n\n- Öffne\n  [sie](de/a).\n- Zu.\n\n```\n# los\n```\n\n> Anmerkung\n\nEnde.\n",
        "---\ntitle: Pump\ndate: 2\n---\n\n- Open [it](a).\n- Wait.\n- Shut it.\n\n```\n# go\n```\n",
        "---\ntitle: Pumpe\ndate: 2\nlang: de\n---\n\n- Öffne\n  [sie](de/a).\n- ~Wait.\n- Zu.\n\n```\n# los\n```\n\n> Anmerkung\n",
    ),
    "a list stays tight beside an item of the translator's own": (
        "md", "- `a` is 1.\n", "- `a` ist 1.\n- Nur bei uns.\n", "- `a` is 1.\n- Two.\n", "- `a` ist 1.\n- Nur bei uns.\n- ~Two.\n"
    ),
    "a field of the front matter is found by its key": (
        "md",
        "---\ntitle: Pump\nid: 1\n---\n",
        "---\nlang: de\nid: 1\ntitle: Pumpe\n---\n",
        "---\ntitle: Pumps\nid: 1\nlang: en\n---\n",
        "---\nlang: de\nid: 1\ntitle: ~Pumps\n---\n",
    ),
    "the order of a date stays the translator's": (
        "yml",
        "en:\n  order: [year, month, day]\n",
        "de:\n  order: [day, month, year]\n",
        "en:\n  order: [year, month, day]\n  a: One\n",
        "de:\n  order: [day, month, year]\n  a: ~One\n",
    ),
    "a paragraph keeps its translation when it moves or gets another link": (
        "md",
        "One.\n\nSee [this](a).\n\n| A |\n|---|\n| B |\n",
        "Eins.\n\nSiehe [dies](a).\n\n| Ä |\n|---|\n| Be |\n",
        "See [this](b).\n\n| A |\n|---|\n| C |\n| B |\n\nOne.\n",
        "Siehe [dies](b).\n\n| Ä |\n|---|\n| ~C |\n| Be |\n\nEins.\n",
    ),
    "PO keeps its wrapping and obsolete entries, and marks machine text": (
        "po",
        'msgid "One"\nmsgstr ""\n\nmsgid "Two"\nmsgstr ""\n',
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n# Sic\nmsgid "One"\nmsgstr ""\n"Ei"\n"ns"\n\nmsgid "Two"\nmsgstr "Zwei"\n\n#~ msgid "Old"\n#~ msgstr "Alt"\n',
        'msgid "One"\nmsgstr ""\n\n#: a.c:1\nmsgid "Three"\nmsgstr ""\n',
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n# Sic\nmsgid "One"\nmsgstr ""\n"Ei"\n"ns"\n\n#: a.c:1\n#, fuzzy\nmsgid "Three"\nmsgstr "~Three"\n\n#~ msgid "Old"\n#~ msgstr "Alt"\n',
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CHANGES)
def test_only_what_has_changed_is_written(office, case):
    suffix, source, target, new_source, new_target = CHANGES[case]
    app = Checkout(office, suffix, source, target)
    app.sync()
    assert app.target == target or '""}' in target
    app.source = new_source
    app.sync()
    assert app.target == new_target


def test_a_language_gets_its_own_plural_forms(office):
    source = json.dumps({"n_one": "{{count}} file", "n_other": "{{count}} files"})
    app = Checkout(
        office, "json", source, '{"n_one": "{{count}} plik", "n_other": "{{count}} pliku"}', "pl"
    )
    app.sync()
    assert json.loads(app.target) == {
        "n_one": "{{count}} plik",
        "n_few": "~{{count}} files",
        "n_many": "~{{count}} files",
        "n_other": "{{count}} pliku",
    }


def test_a_list_is_written_whole_or_not_at_all(office):
    app = Checkout(
        office, "json", '{"a": "One", "list": ["Red", "Blue"], "b": {"c": "Two", "n": 1}}'
    )
    app.sync(reviewed_only=True)
    assert (app.target, app.check(reviewed_only=True)) == ("", [])
    app.review("Blue", "Blau")
    app.sync(reviewed_only=True)
    assert app.target == '{"list": ["Red", "Blau"]}'
    app.sync()
    assert app.target == '{"a": "~One", "list": ["~Red", "Blau"], "b": {"c": "~Two", "n": 1}}'


def test_a_string_catalog_is_synced_in_place(office):
    app = Checkout(office, "xcstrings")
    data = json.dumps({"sourceLanguage": "en", "strings": {"Open": {}}}).encode()
    job = replace(app.job(), source=data, target=data, target_name="en.xcstrings")
    job = job.after(sync_file(office.ann.actor, job))
    unit = json.loads(job.target)["strings"]["Open"]["localizations"]["de"]["stringUnit"]
    assert unit == {"state": "needs_review", "value": "~Open"}
    assert sync_file(office.ann.actor, job).target is None


@pytest.mark.parametrize(
    ("suffix", "source", "target", "cause"),
    [
        ("json", '{"a": "One"}', '{"a": "Eins"\n<<<<<<< HEAD', "de.json, line 2: broken JSON"),
        ("html", "<p>One</p>", "", "use `redraft translate`"),
        ("yml", "a: One\n---\nb: Two\n", "", "several YAML documents"),
    ],
)
def test_a_file_that_cannot_be_synced_is_refused_by_name(office, suffix, source, target, cause):
    with pytest.raises(InputError, match=cause):
        Checkout(office, suffix, source, target).sync()
