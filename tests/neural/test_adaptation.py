import pytest

pytest.importorskip("torch", reason="needs the neural extra")

from dataclasses import replace

from redraft.neural import open_drafter
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.subwords import Subwords
from redraft.neural.serving.versions import Version, Versions
from redraft.neural.training.adaptation import Options, adapt
from redraft.neural.training.examples import hold_out, without
from redraft.neural.training.trainer import Recipe
from redraft.text.errors import InputError
from tests.neural.toy import GENERAL, LEGAL, draft, sentences, unseen

PAIRS = sentences(LEGAL, 120)
OPTIONS = Options(3, 0.7, Recipe(1e-2, 12), general=unseen(GENERAL), checkpoint_seconds=1e9)


class Log:
    def __init__(self, stop_at=None):
        self.results, self.steps, self._stop_at = [], [], stop_at

    def started(self, sentences, held_out, device, resumed):
        self.resumed = resumed

    def stepped(self, step, steps):
        self.steps.append(step)
        if step == self._stop_at:
            raise KeyboardInterrupt

    def scored(self, result):
        self.results.append(result)


def versions(root):
    return Versions(root, "law", "en", "de")


def run(baseline, root, pairs=PAIRS, stop_at=None, **options):
    log, subwords = Log(stop_at), Subwords(baseline, "en", "de")
    log.winner = adapt(baseline, subwords, pairs, versions(root), replace(OPTIONS, **options), log)
    return log


@pytest.mark.slow
def test_a_winner_serves_its_workspace_until_it_is_rolled_back(baseline, tmp_path):
    drafter = open_drafter(baseline.name, "en", "de", tmp_path)
    assert draft(drafter, "He sees files.", "law") == "Er sieht Dateien."

    log = run(baseline, tmp_path)
    before, *_, after = log.results
    assert [result.epoch for result in log.results] == [0, 1, 2, 3]
    assert after.loss < before.loss / 2
    assert after.in_domain.chrf > before.in_domain.chrf
    assert after.out_of_domain.chrf < before.out_of_domain.chrf
    assert Baseline.find(baseline.name) == baseline

    assert draft(drafter, "He sees files.", "law") == "Er sieht Akten."
    for other in ("default", "LAW", "../law"):
        assert draft(drafter, "He sees files.", other) == "Er sieht Dateien."
    versions(tmp_path).roll_back()
    assert draft(drafter, "He sees files.", "law") == "Er sieht Dateien."
    with pytest.raises(InputError, match="nothing to roll back"):
        versions(tmp_path).roll_back()


def test_a_loser_is_not_put_to_use(marian, tmp_path):
    assert run(marian, tmp_path, held_out=unseen(GENERAL), epochs=1).winner.system == "baseline"
    assert not list(tmp_path.rglob("*.safetensors")) + list(tmp_path.rglob("*.pt"))


@pytest.mark.slow
def test_the_version_in_use_must_be_beaten_unless_it_is_to_be_forgotten(marian, t5, tmp_path):
    run(marian, tmp_path)
    assert versions(tmp_path).in_use(t5.fingerprint) is None
    assert run(marian, tmp_path, recipe=Recipe(1e-6), epochs=1).winner.system == "in use"
    assert len(versions(tmp_path).folders()) == 1
    run(marian, tmp_path, recipe=Recipe(1e-6), epochs=1, fresh=True)
    assert versions(tmp_path).folders() == []


@pytest.mark.slow
def test_rollback_returns_to_the_version_before(marian, tmp_path):
    drafter = open_drafter(marian.name, "en", "de", tmp_path)
    run(marian, tmp_path)
    run(marian, tmp_path, [(s, t.replace("Akten", "Bilder")) for s, t in PAIRS], epochs=4)
    assert draft(drafter, "He sees files.", "law") == "Er sieht Bilder."
    versions(tmp_path).roll_back()
    assert draft(drafter, "He sees files.", "law") == "Er sieht Akten."


@pytest.mark.slow
@pytest.mark.parametrize("stop_at", [13, 18])  # Within the second epoch, and at its end.
def test_a_resumed_run_ends_as_an_unbroken_one(marian, tmp_path, stop_at):
    whole = run(marian, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        run(marian, tmp_path / "broken", stop_at=stop_at, checkpoint_seconds=0)
    assert versions(tmp_path / "broken").folders() == []

    resumed = run(marian, tmp_path / "broken", sentences(LEGAL, 130))
    assert resumed.steps == whole.steps[stop_at:]
    assert resumed.results == whole.results
    one, other = (path.read_bytes() for path in tmp_path.rglob("*.safetensors"))
    assert one == other


def test_a_run_that_saw_a_forgotten_pair_starts_again(marian, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(marian, tmp_path, stop_at=2, checkpoint_seconds=0)
    assert not run(marian, tmp_path, PAIRS[1:], epochs=1).resumed


def test_one_run_at_a_time(marian, tmp_path):
    with versions(tmp_path).lock(), pytest.raises(InputError, match="is being adapted"):
        run(marian, tmp_path)


def test_held_out_sources_are_never_trained_on():
    pairs = PAIRS + [(source.upper(), target) for source, target in PAIRS] + PAIRS
    held_out = hold_out(pairs)
    assert len(held_out) == 24
    assert not {s.lower() for s, _ in held_out} & {s.lower() for s, _ in without(pairs, held_out)}
    with pytest.raises(InputError, match="too few"):
        hold_out(PAIRS[:3] * 50)


def test_the_first_format_still_opens(tmp_path):
    folder = tmp_path / "41fad1539736daaa3ce967d1" / "1"
    folder.mkdir(parents=True)
    (folder / "version.json").write_text(
        '{"format": 1, "workspace": "law", "baseline": "b", "fingerprint": "f", "weight": 0.5,'
        ' "pairs": 9, "epoch": 2, "created": "2026"}'
    )
    assert versions(tmp_path).in_use("f") == (folder, Version("law", "b", "f", 0.5, 9, 2, "2026"))
