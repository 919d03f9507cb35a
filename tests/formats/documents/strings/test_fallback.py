"""Leaving unfinished strings out. Here those are the ones with the word `todo`."""

import json
from itertools import product

import pytest
import yaml

from redraft.formats.documents.segment import Edit
from tests.formats.documents.translating import opened, shout


def written(name, content, target="pl", is_done=lambda segment: "todo" not in segment.source):
    document = opened(name, content, target)
    edits = {n: Edit(shout(it.source), is_done(it)) for n, it in enumerate(document.segments)}
    return document.write_finished(edits).decode()


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.json", '{\n "a": "todo",\n "b": "yes",\n "c": "todo"\n}', '{\n "b": "YES"\n}'),
        ("a.jsonc", '{"a": "todo",}', "{}"),
        ("a.json", '{"a": {"b": "todo"}, "c": ["yes", "todo"], "d": 1}', '{"d": 1}'),
        ("a.json", '{"n_one": "a file", "n_other": "{{count}} todo", "b": "x"}', '{"b": "X"}'),
        (
            "a.arb",
            '{"@@locale": "en", "a": "todo", "@a": {"description": "A"}, "b": "yes"}',
            '{"@@locale": "pl", "b": "YES"}',
        ),
        (
            "messages.json",
            '{"a": {"message": "yes"}, "b": {"message": "todo", "description": "B"}}',
            '{"a": {"message": "YES"}}',
        ),
        (
            "a.yml",
            "en:\n  a: |\n    fine\n  b: todo # why\n"
            "  c:\n    - todo\n    - fine\n  d: {e: todo, f: go}\n",
            "pl:\n  a: |\n    FINE\n# why\n  d: {f: GO}\n",
        ),
        ("a.yml", "en:\n  n:\n    one: a file\n    other: todo\n", "pl:\n"),
        ("a.yml", "a: &a\n  b: todo\nc: *a\nd: todo\n", "a: &a\n  b: TODO\nc: *a\n"),
        ("a.properties", "a=todo \\\r\n more\r\nb=yes\r\nc=todo", "b=YES\r\n"),
        (
            "a.ftl",
            "-brand = todo\na = yes { b }\nb = todo\n# Note\nc = yes\n    .title = todo\nd = go\n",
            "-brand = TODO\na = YES { b }\nb = TODO\nd = GO\n",
        ),
        (
            "strings.xml",
            '<resources>\n <string name="a">todo</string>\n <string name="b">yes</string>\n'
            ' <plurals name="n"><item quantity="one">a file</item>'
            '<item quantity="other">%d todo</item></plurals>\n</resources>',
            '<resources>\n <string name="b">YES</string>\n</resources>',
        ),
        (
            "a.resx",
            '<root><data name="a"><value>todo</value></data>'
            '<data name="b"><value>yes</value></data></root>',
            '<root><data name="b"><value>YES</value></data></root>',
        ),
    ],
)
def test_a_message_goes_whole_and_the_rest_stays_as_it_was(name, content, expected):
    assert written(name, content) == expected


@pytest.mark.parametrize("target", ["pl", "ja"])  # One gains plural forms, and one loses them.
@pytest.mark.parametrize(("name", "dump"), [("a.json", json.dumps), ("a.yml", yaml.dump)])
def test_any_choice_of_keys_leaves_a_sound_file_with_just_those(name, dump, target):
    tree = {"a_one": "a cat", "a_other": "cats", "b": "bee", "c_one": "a dog", "c_other": "dogs"}
    content = dump(tree | {"d": {"x": "ex"}})
    whole = yaml.safe_load(written(name, content, target))
    for choice in product("a-", "b-", "c-", "d-"):
        text = written(name, content, target, lambda it, choice=choice: it.key[0] in choice)
        found = json.loads(text) if name == "a.json" else yaml.safe_load(text) or {}
        assert found == {key: value for key, value in whole.items() if key[0] in choice}
