import csv
import io

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from redraft.engine import Context, Engine, Model
from redraft.engine.exchange.exporting import ExportFormat, export
from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.formats.file import File
from redraft.text.errors import InputError

OF_POSTEDITS = ["tmx", "tsv", "csv", "jsonl"]
AWKWARD = [*"'=+-@\"\t\r\n,; \u00a0\x1b\ufeff&<", '<g id="1">', "</g>", '<x id="2"/>', "]]>"]
PIECES = st.sampled_from(AWKWARD) | st.characters(codec="utf-8", exclude_characters="\0")
TEXTS = st.lists(PIECES, min_size=1, max_size=8).map("".join).filter(str.strip)
NAMES = st.text('ab ="\tü', min_size=1, max_size=3).filter(str.strip)


def empty(source="en", target="de"):
    return Engine(Model.empty(source, target))


def exported(engine, format, **options):
    return b"".join(export(engine.store, ExportFormat(format), **options))


def restore(engine, format, data, **options):
    return import_files(engine.replica, [File(f"a.{format}", data)], ImportOptions(**options))


def stored(engine):
    return [postedit for postedit, _ in engine.store.iter_postedits()]


@pytest.mark.slow
@pytest.mark.parametrize("format", OF_POSTEDITS)
@settings(max_examples=3, phases=[Phase.explicit, Phase.generate])  # Each opens two stores.
@given(st.lists(st.tuples(TEXTS, TEXTS, NAMES, NAMES), min_size=40, max_size=40))
@example([("Name: ", "Nom\u00a0: ", "a", "b"), ("'=1", " -2", "a", "b"), ("\ra", "b\r", "a", "b")])
@example([('<g id="1">a</g>', '<x id="2"/></g>', "a", "b"), ('<x id="1"/>', " \x07", "a", " b")])
def test_export_then_import_is_the_identity(format, postedits):
    first, second = empty(), empty()
    for source, target, workspace, document in postedits:
        first.learn(source, target, Context(workspace, document, "Ann", "law"))
    data = exported(first, format)
    restore(second, format, data)
    assert stored(second) == stored(first)
    assert exported(second, format) == data
    assert restore(first, format, data).learned == 0


def test_a_backup_restores_every_field_and_the_same_translations(model_folder):
    first, second = (Engine(Model.load(model_folder)) for _ in range(2))
    early = first.learn("the valve", "das Ventil")
    for source, target in [
        ("Open the valve pump.", "Öffne die Ventilpumpe."),
        ("The pump is red.", "Rot ist die Pumpe."),
    ]:
        mt = first.translate(source).text
        first.learn(source, target, mt=mt, draft="d", seconds=1.5, keystrokes=7, rating=2)
    first.forget(early)  # What later post-edits derived from it cannot be derived again.
    first.add_terms([("door", "Pforte")])
    report = restore(second, "jsonl", data := exported(first, "jsonl"))
    assert (report.learned, report.terms) == (3, 1)
    assert exported(second, "jsonl") == data
    assert list(second.store.iter_postedits()) == list(first.store.iter_postedits())
    for text in ("Open the door.", "The valve is red.", "Close the pump."):
        options = {"nbest": 5, "explain": True}
        assert second.translate(text, **options) == first.translate(text, **options)


def test_a_backup_of_the_first_format_still_opens():
    line = (
        b'{"redraft_backup":1,"kind":"postedit","id":"7","source":"cat","target":"Katze",'
        b'"source_lang":"en","target_lang":"de","workspace":"default","document":"d",'
        b'"translator":"","domain":"","mt":null,"draft":null,"seconds":2.0,"keystrokes":null,'
        b'"rating":null,"created":"2026-01-02T03:04:05Z","derived":{"another model":"{}"}}\n'
    )
    restore(engine := empty(), "jsonl", line)
    assert engine.translate("cat").exact_match == "7"
    assert stored(engine)[0].created.year == 2026


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_no_cell_is_a_formula(format, separator):
    (engine := empty()).learn("=1+1", "@SUM(A1)", Context(document="-2", domain=" +3"), id="=x")
    rows = list(csv.reader(io.StringIO(exported(engine, format).decode()), delimiter=separator))
    assert rows[1][:9] == ["'=1+1", "'@SUM(A1)", "en", "de", "'-2", "", "' +3", "default", "'=x"]


def test_an_edited_export_corrects_its_own_post_edits_and_no_others():
    (engine := empty()).learn("cat", "Kaze", id="1", seconds=3)
    data = exported(engine, "tsv").replace(b"Kaze", b"Katze")
    restore(engine, "tsv", data)
    assert [(p.id, p.target, p.seconds) for p in stored(engine)] == [("1", "Katze", 3)]
    (other := empty()).learn("dog", "Hund", id="1")
    assert [restore(other, "tsv", data).learned for _ in range(2)] == [1, 0]
    assert [postedit.target for postedit in stored(other)] == ["Hund", "Katze"]


@pytest.mark.parametrize("format", ["tmx", "csv"])
def test_an_export_serves_the_reverse_pair_and_holds_terms(format):
    (engine := empty()).learn("cat", "Katze")
    engine.add_terms([("dog", "Hund")])
    restore(reverse := empty("de", "en"), format, exported(engine, format))
    restore(reverse, format, exported(engine, format, glossary=True), glossary=True)
    assert [reverse.translate(word).text.lower() for word in ("Katze", "Hund")] == ["cat", "dog"]


@pytest.mark.parametrize("format", OF_POSTEDITS)
def test_workspaces_are_never_mixed(format):
    engine = empty()
    for workspace in "ab":
        engine.learn("cat", workspace, Context(workspace))
    with pytest.raises(InputError, match="the workspaces a and b would be mixed"):
        restore(empty(), format, exported(engine, format), workspace="c")
    restore(copy := empty(), format, exported(engine, format, workspace="b"), workspace="c")
    assert [(postedit.workspace, postedit.target) for postedit in stored(copy)] == [("c", "b")]
