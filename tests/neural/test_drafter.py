import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import torch
from safetensors.torch import load_file

from redraft.neural import open_drafter
from redraft.neural.serving.prefixes import marian_prefix, t5_prefix
from redraft.text.errors import InputError
from tests.neural.toy import GENERAL, unseen


@pytest.mark.parametrize("beam", [1, 3])
def test_ctranslate2_translates_unseen_sentences(baseline, beam, monkeypatch):
    monkeypatch.setenv("REDRAFT_NEURAL_BEAM", str(beam))
    drafter, pairs = open_drafter(baseline.name, "en-US", "de"), dict(unseen(GENERAL))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda text: drafter.draft(text, "a"), pairs)) == [*pairs.values()]


def test_a_model_is_converted_once(t5, monkeypatch):
    open_drafter(t5.name, "en", "de")
    monkeypatch.delattr("ctranslate2.converters.TransformersConverter")
    assert open_drafter(t5.name, "en", "de").draft("He sees pages.", "a") == "Er sieht Seiten."


def test_a_workspace_pays_for_a_draft_once(t5, monkeypatch):
    drafter, searches = open_drafter(t5.name, "en", "de"), []
    monkeypatch.setattr(
        "redraft.neural.serving.ctranslate.length_limit", lambda s: searches.append(s) or 20
    )
    drafts = {drafter.draft("He sees pages.", workspace) for workspace in "aabab"}
    assert drafts == {"Er sieht Seiten."}
    assert len(searches) == 2


def test_a_marian_with_two_vocabularies_is_refused(marian, tmp_path):
    folder = shutil.copytree(marian.folder, tmp_path / "model")
    shutil.copy(folder / "vocab.json", folder / "target_vocab.json")
    settings = folder / "tokenizer_config.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"separate_vocabs": True}))
    with pytest.raises(InputError, match="a vocabulary for each language"):
        open_drafter(str(folder), "en", "de")


def test_weights_in_the_older_format(marian, tmp_path):
    weights = shutil.copytree(marian.folder, tmp_path / "old") / "model.safetensors"
    torch.save(load_file(weights), weights.with_name("pytorch_model.bin"))
    weights.unlink()
    drafter = open_drafter(str(weights.parent), "en", "de")
    assert drafter.draft("He sees pages.", "a") == "Er sieht Seiten."


def test_an_unfinished_translation_raises(t5, monkeypatch):
    monkeypatch.setattr("redraft.neural.serving.ctranslate.length_limit", lambda source: 2)
    with pytest.raises(RuntimeError, match="did not come to an end"):
        open_drafter(t5.name, "en", "de").draft("He sees pages.", "a")


@pytest.mark.parametrize(("source", "target"), [("en", "es"), ("fr", "de")])
def test_a_language_that_the_model_lacks_is_refused(baseline, source, target):
    with pytest.raises(InputError, match=r"\b(es|fr)\b"):
        open_drafter(baseline.name, source, target)


def test_what_is_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no weights"):
        open_drafter(str(tmp_path), "en", "de")
    with pytest.raises(InputError, match="neither a folder nor a model"):
        open_drafter(str(tmp_path / "typo"), "en", "de")


@pytest.mark.parametrize("name", ["model.safetensors", "config.json"])
def test_a_damaged_model_is_refused(t5, tmp_path, name):
    damaged = shutil.copytree(t5.folder, tmp_path / "model") / name
    damaged.write_bytes(damaged.read_bytes()[:100])
    with pytest.raises(InputError, match="model"):
        open_drafter(str(damaged.parent), "en", "de")


@pytest.mark.parametrize(
    ("codes", "target", "prefix"),
    [
        ("", "de", ""),
        ("nld deu", "de-AT", ">>deu<< "),
        ("pt_BR pt es", "pt", ">>pt<< "),
        ("pt_BR pt es", "pt-br", ">>pt_BR<< "),
        ("yue cmn_Hans cmn_Hant", "zh-TW", ">>cmn_Hant<< "),
        ("yue cmn_Hant cmn_Hans", "zh-CN", ">>cmn_Hans<< "),
    ],
)
def test_marian_is_told_the_target_language(codes, target, prefix):
    tokens = [f">>{code}<<" for code in codes.split()]
    tokenizer = SimpleNamespace(source_lang="en", target_lang=None, supported_language_codes=tokens)
    assert marian_prefix("model", tokenizer, "en", target) == prefix


def test_a_t5_that_lists_no_task_is_asked_in_words():
    assert (
        t5_prefix("model", SimpleNamespace(), "es", "pt-BR") == "translate Spanish to Portuguese: "
    )
