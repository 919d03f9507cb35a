from contextlib import closing
from datetime import timedelta
from itertools import permutations

import pytest

from redraft.store import jobs
from redraft.store.imports import Imports
from redraft.store.records import PostEdit
from redraft.store.store import Store
from redraft.text.errors import InputError
from tests.store.log import changes


def put(store, target, by=None):
    if by:
        Imports(store.database, "default").begin(by, "a.tmx")
    store.put_postedits([(PostEdit("1", "en", "de", "door", target), {"m": f"of {target}"})], by)


def held(store):
    return [(postedit.target, derived["m"]) for postedit, derived in store.iter_postedits()]


def test_imports_can_be_undone_in_any_order(store):
    put(store, "own")
    for round_, order in enumerate(permutations("abc")):
        standing = ["own", *"abc"]
        for name in "abc":
            put(store, name, by=f"{name}{round_}")
        for name in order:
            Imports(store.database, "default").undo(f"{name}{round_}")
            standing.remove(name)
            assert held(store) == [(standing[-1], f"of {standing[-1]}")]
            assert [c.record.target for c in changes(store, 0, "m") if c.record] == standing[-1:]


def test_an_id_names_one_import_which_is_taken_up_again_until_it_is_done(store):
    imports = Imports(store.database, "default")
    imports.begin("x", "a.tmx")
    with pytest.raises(InputError, match="with the id x already"):
        imports.begin("x", "b.tmx")
    imports.begin("x", "a.tmx")
    store.put_postedits([(PostEdit("1", "en", "de", "door", "Tür"), {})], "x")
    imports.end("x", "done")
    with pytest.raises(InputError, match="with the id x already"):
        imports.begin("x", "a.tmx")


def test_an_import_whose_server_was_killed_shows_as_stopped(store, monkeypatch):
    imports = Imports(store.database, "default")
    jobs.Jobs(store.database, "default").begin("x", "import", "a.tmx", "")
    imports.begin("x", "a.tmx")
    jobs.expire(store.database)
    assert imports.get("x").state == "running"
    monkeypatch.setattr(jobs, "SILENCE", timedelta(0))
    jobs.expire(store.database)
    assert imports.get("x").state == "stopped"


@pytest.mark.parametrize("end", ["forget", "undo and forget", "correct"])
def test_text_that_is_kept_for_an_undo_goes_with_its_post_edit(tmp_path, end):
    with closing(Store(tmp_path / "store.db")) as store:
        imports = Imports(store.database, "default")
        put(store, "SECRET one")
        put(store, "SECRET two", by="x")
        if end == "undo and forget":
            imports.undo("x")
        if end == "correct":
            put(store, "new")
        else:
            store.delete_postedit("default", "1")
        assert not any(b"SECRET" in file.read_bytes() for file in tmp_path.iterdir())
        assert imports.undo("x").undone == 0
        assert held(store) == [("new", "of new")] * (end == "correct")
