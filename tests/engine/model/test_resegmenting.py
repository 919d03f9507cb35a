"""Earlier releases cut Japanese into characters, as an unknown language still is."""

import json

from redraft.engine import Engine, Model, Store
from redraft.engine.model.manifest import MANIFEST
from redraft.engine.model.training import write_model
from redraft.memory.lesson import Derived, parse_derived
from redraft.store.records import PostEdit

NOUNS = {"設定": "settings", "画像": "images", "文書": "documents"}
VERBS = {"削除": "delete", "保存": "save", "印刷": "print"}
LINKS = [(0, 1), (1, 1), (3, 0), (4, 0)]


def test_a_model_and_a_store_in_characters_are_served_in_words(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    pairs = [(f"{n}を{v}", f"{VERBS[v]} {NOUNS[n]}") for n in NOUNS for v in VERBS][1:]
    write_model(pairs, ("qqq", "en"), folder := tmp_path / "model", lambda _: [LINKS] * len(pairs))
    manifest = json.loads((folder / MANIFEST).read_text()) | {"source_lang": "ja"}
    del manifest["segmentation"]
    (folder / MANIFEST).write_text(json.dumps(manifest))
    model, store = Model.load(folder), Store()
    old = Derived(
        source=list("履歴を保存"), target=["save", "history"], version=99, step={"Glue": 0.01}
    )
    postedit = PostEdit("1", "ja", "en", "履歴を保存", "save history")
    store.put_postedits([(postedit, {model.id: old.to_json()})])

    engine = Engine(model, store)
    assert engine.translate("設定を削除").text.lower() == "delete settings"
    assert engine.model.pair_links(0) == {(0, 1), (2, 0)}
    [(_, derived)] = store.iter_postedits()
    new = parse_derived(derived[model.id])
    assert (new.source, new.step) == (["履歴", "を", "保存"], old.step)
