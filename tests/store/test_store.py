import random
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import astuple, replace
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from redraft.store.feed import Feed
from redraft.store.records import Context, PostEdit, Term
from redraft.store.store import Store
from redraft.text.errors import InputError
from tests.store.log import changes


def postedit(id, source="door", target="Tür", **context):
    return PostEdit(id, "en", "de", source, target, Context(**context))


def put(store, *postedits):
    return store.put_postedits([(postedit, {}) for postedit in postedits])


def found(store, **filters):
    return [postedit.id for postedit in store.list_postedits("default", **filters)[0]]


def test_every_field_comes_back(store):
    noon = datetime(2020, 1, 2, 12, 0, 0, 5, timezone(timedelta(hours=2)))
    context = Context("acme", "manual", "ana", "legal")
    full = PostEdit("1", "en", "de", "Name: ", "Nom\xa0: ", context, "", None, 0.1, 0, 4, noon)
    store.put_postedits([(full, {"a": "{}", "b": "[]"})])
    [(stored, derived)] = store.iter_postedits()
    assert (stored, derived) == (full, {"a": "{}", "b": "[]"})
    assert stored.created == datetime(2020, 1, 2, 10, 0, 0, 5, UTC)


def test_a_restart_reads_every_field_as_other_readers_do(store):
    context = Context("acme", "manual", "ana", "legal", "verb", "around")
    full = PostEdit("1", "en", "de", "Go", "Los", context, "mt", "draft", 0.1, 2, 4, None, None)
    put(store, replace(full, reviewer="bo", overruled="Geh"), postedit("2", workspace="acme"))
    changes = Feed(store.database, "acme", "model").standing("postedit", 0, store.latest(), [], 9)
    assert [astuple(change.record) for change in changes] == [
        astuple(store.get_postedit("acme", id)) for id in "12"
    ]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(min_codepoint=1, codec="utf-8"), min_size=1, max_size=255))
def test_any_text_is_kept_and_found(store, text):
    record = postedit(text, text, text, workspace=text, document=text)
    put(store, record)
    assert store.get_postedit(text, text) == record
    assert store.list_postedits(text, query=text, document=text) == ([record], 1)


def test_the_longest_names_fit_the_index(store):
    rng = random.Random(0)  # Random, so that PostgreSQL cannot compress them.
    id, workspace = (
        "".join(chr(rng.randrange(0x20000, 0x2A000)) for _ in range(255)) for _ in "12"
    )
    assert put(store, postedit(id, workspace=workspace)) == 1


@pytest.mark.parametrize(("text", "named"), [("a\0", "U\\+0000"), ("a\ud83d", "U\\+D83D")])
def test_what_one_database_cannot_keep_both_refuse(store, text, named):
    with pytest.raises(InputError, match=f"target holds {named} at character 2"):
        postedit("1", target=text)
    with pytest.raises(InputError, match=named):
        store.list_postedits("default", query=text)
    with pytest.raises(InputError, match=named):
        store.put_postedits([(postedit("1"), {"model": text})])
    assert store.latest() == 0


@pytest.mark.parametrize("effort", [{"seconds": float("nan")}, {"seconds": -1}, {"rating": 2**31}])
def test_effort_must_be_a_storable_number(effort):
    with pytest.raises(InputError, match="must be a number"):
        replace(postedit("1"), **effort)


def test_the_log_shows_only_what_still_holds(store):
    term = Term("1", "en", "de", "door", "Pforte")
    store.put_postedits([(postedit("1"), {"m": "old"}), (postedit("2"), {"m": "gone"})])
    store.put_terms([term])
    store.put_postedits([(postedit("1", target="Tor"), {"m": "new", "other": "not asked for"})])
    assert store.delete_postedit("default", "2")
    assert [(c.sequence, c.kind, c.id, c.record, c.derived) for c in changes(store, 0, "m")] == [
        (1, "postedit", "1", None, None),
        (2, "postedit", "2", None, None),
        (3, "term", "1", term, None),
        (4, "postedit", "1", postedit("1", target="Tor"), "new"),
        (5, "postedit", "2", None, None),
    ]
    assert [change.sequence for change in changes(store, 2, "m", limit=2)] == [3, 4]
    assert [postedit.target for postedit, _ in store.iter_postedits()] == ["Tor"]


def test_what_changes_nothing_writes_no_event(store):
    assert put(store, postedit("1", target="Tor"), postedit("1")) == 1
    assert put(store, postedit("1")) == 0
    assert not store.delete_postedit("default", "2")
    assert not store.delete_postedit("elsewhere", "1")
    assert not store.delete_term("default", "1")
    assert store.latest() == 1


def test_the_first_derivation_wins(store):
    put(store, postedit("1"), postedit("2"), postedit("3"))
    store.delete_postedit("default", "3")
    assert store.put_derived("m", {1: "first"}) == {1: "first"}
    assert store.put_derived("m", {1: "late", 2: "b", 3: "c"}) == {1: "first", 2: "b", 3: "c"}
    assert [change.derived for change in changes(store, 0, "m")] == ["first", "b", None, None]


def test_listing(store):
    put(
        store,
        postedit("1", "Open 100%", "ÖFFNEN", domain="ui"),
        replace(postedit("2", "Open_it"), source_lang="en-GB"),
        replace(postedit("3"), target_lang="fr"),
        postedit("4", "Open", workspace="other", domain="secret"),
    )
    assert found(store) == ["3", "2", "1"]
    assert store.list_postedits("default", offset=2, limit=5)[1] == 3
    assert found(store, offset=1, limit=1) == ["2"]
    assert found(store, query="öffnen") == found(store, query="%") == ["1"]
    assert found(store, query="_") == ["2"]
    assert found(store, domain="") == ["3", "2"]
    assert found(store, languages=("EN", "de")) == ["2", "1"]
    assert found(store, languages=("en-US", "de")) == ["1"]
    assert store.domains("default") == ["ui"]


def test_more_records_than_one_query_takes(store):
    ids = [str(number) for number in range(2100)]
    put(store, *map(postedit, ids))
    assert [postedit.id for postedit, _ in store.iter_postedits("default")] == ids
    assert len(store.find("postedit", [("default", id) for id in [*ids, "new"]])) == 2100
    assert store.delete_all("postedit", "default", ids) == 2100


def test_a_reader_misses_nothing_of_concurrent_writers(store, location):
    def write(writer):
        with closing(Store(location)) as own:
            for number in range(25):
                put(own, postedit(f"{writer}-{number}"))

    seen = []
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, writer) for writer in range(4)]
        while not all(writer.done() for writer in writers) or len(seen) < store.latest():
            seen += [change.sequence for change in changes(store, max(seen, default=0), "m")]
            assert seen == list(range(1, len(seen) + 1))
    assert len(seen) == 100


def test_forgotten_text_leaves_no_trace_on_the_disk(tmp_path):
    """Enough rows of enough sizes that deleting them would make SQLite move their neighbours."""
    rng, marks, serial = random.Random(0), {}, iter(range(10**6))

    def entry(id):
        mark = marks[id] = f"SECRET{next(serial)}X"
        text = mark * rng.randint(1, rng.choice([5, 20, 200]))
        return postedit(id, text), {"m": mark * rng.randint(1, 30)}

    with closing(Store(tmp_path / "store.db")) as store:
        store.put_postedits([entry(str(id)) for id in range(800)])
        for _ in range(60):
            store.put_postedits([entry(id) for id in rng.sample(sorted(marks), 10)])
            forgotten = rng.sample(sorted(marks), 10)
            store.delete_all("postedit", "default", forgotten)
            for id in forgotten:
                del marks[id]
            disk = b"".join(file.read_bytes() for file in tmp_path.iterdir()).decode("latin-1")
            assert set(re.findall(r"SECRET\d+X", disk)) == set(marks.values())


def test_a_long_reader_delays_the_erasing_but_not_the_forgetting(tmp_path, caplog):
    path = tmp_path / "store.db"
    with closing(Store(path)) as store, closing(sqlite3.connect(path)) as backup:
        put(store, postedit("1", "SECRET"), postedit("2"))
        backup.executescript("BEGIN; SELECT * FROM postedits")
        assert store.delete_postedit("default", "1")
        assert "Deleted text stays" in caplog.text
        backup.rollback()
        store.delete_postedit("default", "2")
        assert not any(b"SECRET" in file.read_bytes() for file in tmp_path.iterdir())
