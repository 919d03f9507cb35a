import pytest

pytest.importorskip("torch", reason="needs the neural extra")

from random import Random

import torch

from redraft.neural import open_drafter
from redraft.neural.guidance.guide import FEATURES, Guide, Reader
from redraft.neural.guidance.pieces import Pieces
from redraft.neural.guidance.precedent import Precedent, Precedents
from redraft.neural.guidance.rewards import Rewards
from redraft.neural.serving.ensemble import Ensemble, load_network
from redraft.neural.serving.int8 import Int8Linear, to_int8
from tests.neural.toy import GENERAL, LEGAL, sentences, unseen


def postedits(pairs):
    return Precedents(tuple(Precedent(*pair, 0.5, 0.85**n) for n, pair in enumerate(pairs)))


def drafts(baseline, lexicon, precedents):
    """How many of the unseen sentences come out as the lexicon has them."""
    drafter = open_drafter(baseline.name, "en", "de")
    return sum(drafter.draft(s, "a", precedents) == target for s, target in unseen(lexicon))


def test_postedits_steer_the_model_to_their_wording(baseline):
    guided = drafts(baseline, LEGAL, postedits(sentences(LEGAL, 24)))
    assert guided >= drafts(baseline, LEGAL, Precedents()) + 5


def test_postedits_that_agree_with_the_model_change_nothing(baseline):
    assert drafts(baseline, GENERAL, postedits(sentences(GENERAL, 24))) == len(unseen(GENERAL))


@pytest.mark.parametrize(
    "pair",
    [("HE SEES FILES", "ER SIEHT AKTEN"), ("{name}", "{name}"), ("He sees files. " * 200, "Akten")],
)
def test_a_postedit_that_the_model_cannot_read_is_passed_over(t5, pair):
    drafter = open_drafter(t5.name, "en", "de")
    assert drafter.draft("He sees files.", "a", postedits([pair])) == "Er sieht Dateien."


def test_a_model_that_is_led_astray_translates_alone(t5, monkeypatch):
    def endless(_, log_probs, __):
        return log_probs.index_fill(0, torch.tensor([1]), -torch.inf)

    monkeypatch.setattr(Guide, "rescorer", lambda *_: endless)
    assert drafts(t5, GENERAL, postedits(sentences(LEGAL, 3))) == len(unseen(GENERAL))


def test_a_workspace_pays_for_reading_a_postedit_once(baseline, vocabulary, monkeypatch):
    ensemble, read = Ensemble((load_network(baseline.folder), 1)), []
    force = ensemble.force
    monkeypatch.setattr(ensemble, "force", lambda *pair: read.append(pair) or force(*pair))
    reader = Reader(vocabulary, ensemble)
    for count, workspace in (2, "a"), (3, "a"), (1, "b"):
        reader.guide(postedits(sentences(LEGAL, count)), workspace)
    assert len(read) == 3 + 1


def test_a_search_meets_the_states_that_reading_its_output_gives(baseline, vocabulary):
    ensemble, met = Ensemble((load_network(baseline.folder), 1)), []
    source = vocabulary.encode_source("He sees files.")
    [output] = ensemble([source], lambda _, *step: met.append(step) or step[0])
    for ours, theirs in zip(zip(*met, strict=True), ensemble.force(source, output), strict=True):
        torch.testing.assert_close(torch.stack(ours), theirs, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_a_context_is_the_longest_ending_of_the_history_before_a_token(seed):
    rng = Random(seed)
    *targets, history = (rng.choices(range(2), k=rng.randrange(9)) for _ in range(6))
    endings = [["<s>", *history][-n:] for n in range(1, min(5, len(history) + 1) + 1)]

    def context(before):
        return sum(["<s>", *before][-len(ending) :] == ending for ending in endings)

    found = iter(Pieces([(target, 1) for target in targets]).contexts(history).tolist())
    for target in targets:
        next(found)  # Its start.
        assert [next(found) for _ in target] == [context(target[:n]) for n in range(len(target))]


def test_rewards_are_read_back_by_the_names_of_their_features(tmp_path):
    torch.manual_seed(0)
    rewards, features = Rewards(FEATURES), torch.rand(5, len(FEATURES))
    rewards.weights.normal_()
    rewards.save(tmp_path / "rewards.json")
    reversed_rewards = Rewards.load(FEATURES[::-1], tmp_path / "rewards.json")
    assert reversed_rewards(features.flip(1)) == pytest.approx(rewards(features), abs=0.01)


@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize("shape", [(2, 3, 64), (1, 1, 64), (1, 1, 48), (1, 1, 24), (1, 2, 7)])
def test_eight_bits_give_nearly_the_same_product(shape, bias):
    torch.manual_seed(0)
    linear, inputs = torch.nn.Linear(shape[-1], 23, bias), torch.randn(shape)
    inputs[1:, 0] = 0
    torch.testing.assert_close(Int8Linear(linear)(inputs), linear(inputs), atol=0.03, rtol=0)


def test_eight_bits_give_the_same_translations(baseline, vocabulary, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_vnni": True})
    sources = [vocabulary.encode_source(source) for source, _ in unseen(GENERAL)]
    exact, small = load_network(baseline.folder), to_int8(load_network(baseline.folder).cpu())
    assert isinstance(small.lm_head, Int8Linear)
    assert Ensemble((small, 1))(sources) == Ensemble((exact, 1))(sources)
