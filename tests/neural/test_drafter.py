import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import shutil
from concurrent.futures import ThreadPoolExecutor

import torch
from safetensors.torch import load_file

from redraft.neural import open_drafter
from redraft.neural.guidance.evidence import Evidence
from redraft.neural.serving.network import Network
from redraft.text.errors import InputError
from tests.neural.toy import GENERAL, draft, unseen


@pytest.mark.parametrize("beam", [1, 3])
def test_unseen_sentences_are_translated_in_several_threads(baseline, beam, monkeypatch):
    monkeypatch.setenv("REDRAFT_NEURAL_BEAM", str(beam))
    drafter, pairs = open_drafter(baseline.name, "en-US", "de"), dict(unseen(GENERAL))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda text: draft(drafter, text), pairs)) == [*pairs.values()]


def test_a_model_is_converted_once(t5, monkeypatch):
    open_drafter(t5.name, "en", "de")
    monkeypatch.delattr("redraft.neural.serving.conversion.convert")
    assert draft(open_drafter(t5.name, "en", "de"), "He sees pages.") == "Er sieht Seiten."


def test_each_workspace_pays_for_a_draft_once(t5, monkeypatch):
    drafter, encode, encoded = open_drafter(t5.name, "en", "de"), Network.encode, []
    monkeypatch.setattr(Network, "encode", lambda *given: encoded.append(1) or encode(*given))
    assert {draft(drafter, "He sees pages.", name) for name in "aabab"} == {"Er sieht Seiten."}
    assert len(encoded) == 2


@pytest.mark.parametrize("zipped", [False, True])
def test_weights_in_the_older_formats(marian, tmp_path, zipped):
    weights = shutil.copytree(marian.folder, tmp_path / "old") / "model.safetensors"
    path = weights.with_name("pytorch_model.bin")
    torch.save(load_file(weights), path, _use_new_zipfile_serialization=zipped)
    weights.unlink()
    drafter = open_drafter(str(weights.parent), "en", "de")
    assert draft(drafter, "He sees pages.") == "Er sieht Seiten."


def test_later_drafts_begin_otherwise(t5):
    drafts = open_drafter(t5.name, "en", "de").drafts("He sees pages.", "a", Evidence())
    first, _, *others = (output.text for output in drafts)
    assert others
    assert first not in others


def test_a_forbidden_word_is_not_written(baseline):
    drafter = open_drafter(baseline.name, "en", "de")
    written = draft(drafter, "He sees files.", forbidden=("Datei",))
    assert written.startswith("Er sieht ")
    assert "Datei" not in written


def test_the_scorer_prefers_the_right_translation(baseline):
    scorer = open_drafter(baseline.name, "en", "de").scorer("He sees <b>files</b>.", "a")
    texts = ["Er sieht <b>Dateien", "Er sieht <b>Bilder", "Er druckt <b>Dateien"]
    right, *wrong = scorer.score(texts, "Er")
    assert right > -1 > max(wrong)
    assert scorer.score(["Er sieht"], whole=True) < [scorer.score(["Er sieht"])[0] - 2]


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
