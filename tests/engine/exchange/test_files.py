"""What a translated file must keep, and what it must say of itself."""

import json

import pytest

from redraft.engine import Context, Engine, Model
from redraft.engine.exchange.files import translate_file, translate_lines
from redraft.text.errors import InputError

LESSONS = {
    "Welcome": "Willkommen",
    "days": "Tage",
    "file": "Datei",
    "true": "wahr",
    "yyyy dd": "JJJJ TT",
    "dd": "TT",
    "a": "ein",
    "It is 1.5 long.": "Es ist 1,5 lang.",
}


@pytest.fixture(scope="module")
def taught():
    engine = Engine(Model.empty("en", "de"))
    for source, target in LESSONS.items():
        engine.learn(source, target)
    return engine


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("in %arg days", "in %arg Tage"),
        ("^[%lld file](inflect: true)", "^[%lld Datei](inflect: true)"),
        ("&aWelcome", "&aWillkommen"),
        ("&6&lWelcome&r days", "&6&lWillkommen&r Tage"),
        ("&6Welcome &bdays", "&6Willkommen &bTage"),
        ("yyyy", "yyyy"),
        ("§cWelcome§r", "§cWillkommen§r"),
        ("&#ff0000Welcome", "&#ff0000Willkommen"),
        ("Welcome yyyy-MM-dd", "Willkommen yyyy-MM-dd"),
        *(
            (it, it)
            for it in ["yyyy-MM-dd", "EEEE, MMM d, yyyy 'at' h:mm a", "DD/MM/YYYY", "h:mm a"]
        ),
    ],
)
def test_what_a_program_reads_is_kept(taught, source, target):
    result = translate_file(taught, json.dumps({"a": source}).encode(), "a.json", Context())
    assert json.loads(result.data) == {"a": target}


@pytest.mark.parametrize(
    ("source", "numbers"),
    [
        ("Move from version 2.4 to 2.5.", ["2.4", "2.5"]),
        ("Move from 2.4 to version 2.5.", ["2.4", "2.5"]),
        ("See sections 1.2, 1.3 and 1.4.", ["1.2", "1.3", "1.4"]),
        ("So version 2.4 is 1.5 times as fast.", ["2.4", "1,5"]),
    ],
)
def test_a_number_listed_with_a_version_is_one(taught, source, numbers):
    words = taught.translate(source).text.split()
    assert [word.rstrip(".,") for word in words if word[0].isdigit()] == numbers


def test_what_no_model_or_memory_knows_is_counted(taught):
    text = b"Welcome\nOpen the hatch.\nClose lids.\n"
    remark = "2 of 3 segments were left untranslated"
    assert translate_file(taught, text, "a.txt", Context()).warning.startswith(remark)
    assert translate_file(taught, b"Welcome\n42\n%s\n", "a.txt", Context()).warning is None
    warnings = []
    list(translate_lines(taught, [text], "input", Context(), warnings.append))
    assert [warning.startswith(f"input: {remark}") for warning in warnings] == [True]


@pytest.mark.parametrize("name", ["a.rst", "a.tex", "a.toml", "a.ttml", "a.vue", "a.ipynb"])
def test_a_structured_format_that_is_not_read_is_refused(taught, name):
    with pytest.raises(InputError, match=f"{name}: is .*; (convert|export) it"):
        translate_file(taught, b"Welcome", name, Context())
