import gc
import shutil
import threading

import pytest

from redraft.engine import Engine, Model
from redraft.engine.model.folder import copying_ahead


@pytest.fixture
def copies(tmp_path, monkeypatch):
    monkeypatch.setattr("redraft.engine.model.serving_copy.user_cache_path", lambda _: tmp_path)
    return tmp_path / "serving"


def test_a_model_outlives_its_files_and_its_copy_is_shared_and_removed(
    model_folder, tmp_path, copies
):
    (copies / "left by a crash").mkdir(parents=True)
    folder = shutil.copytree(model_folder, tmp_path / "model")
    one, other = (Model.load(folder, copy=True) for _ in range(2))
    assert [copy.name for copy in copies.iterdir()] == [one.id]
    before = Engine(one).translate("The door is new.").text
    for file in folder.iterdir():
        file.write_bytes(bytes(file.stat().st_size))
    del one
    gc.collect()
    assert Engine(other).translate("The door is new.").text == before
    assert list(copies.iterdir())
    del other
    gc.collect()
    assert not list(copies.iterdir())


def test_read_only_files_are_not_copied(model_folder, tmp_path, copies):
    for file in (folder := shutil.copytree(model_folder, tmp_path / "model")).iterdir():
        file.chmod(0o444)
    assert Model.load(folder, copy=True).arrays["tokens"].filename.parent == folder
    assert not copies.exists()


def test_a_copy_that_is_made_ahead_is_the_one_that_is_loaded(model_folder, copies, monkeypatch):
    id = Model.load(model_folder).id
    with copying_ahead(model_folder, id):
        pass
    assert not list(copies.iterdir())

    copiers, copy = set(), shutil.copyfile
    begun = threading.Event()
    monkeypatch.setattr(
        shutil, "copyfile", lambda *it: (copiers.add(threading.get_ident()), begun.set(), copy(*it))
    )
    with copying_ahead(model_folder, id):
        assert begun.wait(30)
        model = Model.load(model_folder, copy=True)
    assert threading.get_ident() not in copiers
    assert model.arrays["tokens"].filename.parent == copies / id
    assert (copies / id).exists()
