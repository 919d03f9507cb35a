from contextlib import closing
from itertools import permutations

import pytest

from redraft.store.imports import Imports
from redraft.store.records import PostEdit
from redraft.store.store import Store
from redraft.text.errors import InputError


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
            assert [c.record.target for c in store.changes(0, "m") if c.record] == standing[-1:]


def test_an_id_names_one_import(store):
    put(store, "a", by="x")
    with pytest.raises(InputError, match="with the id x already"):
        put(store, "b", by="x")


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
