import pytest

from redraft.engine import Context, Engine, Model, Store
from redraft.engine.exchange import importing
from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.engine.replica import Replica
from redraft.formats.file import File
from redraft.text.errors import InputError
from tests.formats.reading import tmx
from tests.toy import toy_pairs


@pytest.fixture
def engine():
    return Engine(Model.empty("en", "de"))


def load(engine, files, **options):
    uploads = [File(name, text.encode()) for name, text in files.items()]
    return import_files(engine.replica, uploads, ImportOptions(**options))


def stored(engine):
    return [postedit for postedit, _ in engine.store.iter_postedits()]


def memory(count):
    return tmx(*({"en-US": f"valve {n}", "de": f"Ventil {n}"} for n in range(count)))


def test_the_same_or_a_grown_file_adds_only_what_is_new(engine):
    assert load(engine, {"a.tmx": memory(3)}).learned == 3
    assert engine.translate("valve 9").text == "Ventil 9"
    report = load(engine, {"renamed.tmx": memory(5)})
    assert (report.learned, report.reasons) == (2, {"already known": 3})
    assert load(engine, {"a.csv": "valve 1,Ventil 1"}).learned == 0


def test_an_import_that_was_stopped_goes_on(engine, monkeypatch):
    def interrupt(done, total):
        if total:
            raise KeyboardInterrupt

    monkeypatch.setattr(importing, "BATCH", 2)
    with pytest.raises(KeyboardInterrupt):
        import_files(
            engine.replica, [File("a.tmx", memory(5).encode())], ImportOptions(), interrupt
        )
    assert load(engine, {"a.tmx": memory(5)}).learned == 3
    assert [postedit.source for postedit in stored(engine)] == [f"valve {n}" for n in range(5)]


def test_the_last_translation_in_a_file_wins(engine):
    assert load(engine, {"a.csv": "Open,Öffnen\nOpen,Offen\nOpen,Öffnen"}).learned == 3
    assert engine.translate("Open").text == "Öffnen"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b.tmx", memory(500)[:-99], "b.tmx, line 501: broken"),
        ("b.tsv", "a\tb\nc\0\td", "b.tsv, line 2: source holds U.0000"),
        ("b.jsonl", '{"redraft_backup": 99}', "line 1: has backup format 99.*upgrade"),
        ("b.jsonl", '{"redraft_backup": 1, "kind": "term"}', "line 1: source_lang: Field required"),
    ],
    ids=["cut off", "nul", "newer backup", "damaged backup"],
)
def test_one_broken_file_stores_nothing_of_any(engine, name, text, message):
    with pytest.raises(InputError, match=message):
        load(engine, {"a.tmx": memory(300), name: text})
    assert engine.store.latest() == 0


def test_options_name_the_workspace_the_scopes_and_the_variant(engine):
    files = {"a.csv": "en,de-AT,de-DE\nJanuary,Jänner,Januar"}
    load(engine, files, workspace="vienna", domain="law", target_lang="de-AT")
    [postedit] = stored(engine)
    assert (postedit.target, postedit.target_lang) == ("Jänner", "de")
    assert postedit.context == Context("vienna", domain="law")
    with pytest.raises(InputError, match="the model is for en to de, not en to fr"):
        load(engine, files, target_lang="fr")


def test_a_glossary_is_enforced_and_not_added_twice(engine):
    files = {"a.csv": f"valve,Klappe\npump,Pumpe\nvalve,Ventil\n{'x' * 501},y"}
    report = load(engine, files, glossary=True)
    assert (report.learned, report.terms, report.skipped) == (2, 2, 2)
    assert "Ventil" in engine.translate("the valve").text
    assert load(engine, files, glossary=True).learned == 0
    assert stored(engine) == []


def test_a_plural_entry_counts_once_and_teaches_both_forms(engine):
    report = load(
        engine,
        {"a.po": 'msgid "file"\nmsgid_plural "files"\nmsgstr[0] "Datei"\nmsgstr[1] "Dateien"'},
    )
    assert (report.learned, report.plurals) == (1, 1)
    assert engine.translate("files").text == "Dateien"


def test_a_replica_for_import_stores_what_an_engine_would(model, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 5)
    text = tmx(*({"en": source, "de": target} for source, target in toy_pairs(40)))
    file = File("a.tmx", text.replace("door", "valve").replace("Tür", "Klappe").encode())
    full, other = engines = Engine(model), Engine(model)
    for engine in engines:
        engine.learn("The valve is new.", "Das Ventil ist neu.", id="1")
        engine.learn("The valve is old.", "Der Hahn ist alt.", id="1")
    for replica in full.replica, Replica.for_import(model, other.store):
        import_files(replica, [file], ImportOptions())
    ours, theirs = (list(engine.store.iter_postedits()) for engine in engines)
    assert len(ours) == 41
    assert ours == theirs


def test_a_replica_for_import_holds_only_the_latest_post_edits(monkeypatch):
    monkeypatch.setattr("redraft.memory.workspace.RECENT", 4)
    lean = Replica.for_import(Model.empty("en", "de"), Store())
    import_files(lean, [File("a.tmx", memory(30).encode())], ImportOptions())
    with lean.system("default").workspace.reading() as workspace:
        assert len(workspace.by_id) <= 4
    assert Engine(lean.model, lean.store).translate("valve 77").text == "Ventil 77"


def test_a_queue_too_long_for_memory_gives_the_same_order(model, monkeypatch):
    def learned():
        engine = Engine(model)
        import_files(engine.replica, [File("a.tmx", memory(9).encode())], ImportOptions())
        return [postedit for postedit, _ in engine.store.iter_postedits()]

    held = learned()
    monkeypatch.setattr("redraft.engine.exchange.import_queue._HELD", 4)
    assert learned() == held
