import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import torch

from redraft.native._native import Beam, Guide, Restrained, Steering
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.conversion import convert
from redraft.neural.serving.ensemble import Ensemble, Member
from redraft.neural.serving.lengths import length_limit
from redraft.neural.serving.network import Network
from redraft.neural.training.networks import load_trainable
from tests.neural.toy import GENERAL, unseen


@pytest.fixture
def sources(subwords):
    """Of several lengths, and some so odd that the model is unsure."""
    odd = ["files", "Tom Tom sees sees pages.", "He needs records!"]
    return [subwords.encode_source(text) for text in [*odd, *dict(unseen(GENERAL)[:1])]]


@pytest.fixture(scope="module")
def models(baseline, tmp_path_factory):
    """The baseline and a disturbed copy, each in transformers and unrounded in our runtime."""
    pairs = []
    for noise in 0, 0.6:
        model, folder = load_trainable(baseline.folder), tmp_path_factory.mktemp("member")
        torch.manual_seed(0)
        for name, weights in model.named_parameters():
            if "positions" not in name:
                weights.data += noise * weights.std() * torch.randn_like(weights)
        model.save_pretrained(folder)
        convert(Baseline.find(str(folder)), folder / "converted", exact=True)
        pairs.append((model, Network(folder / "converted")))
    return pairs


def search(subwords, members, source, beam=1, steering=None):
    """The translation, and the passes that it took."""
    tree = Ensemble(subwords, *(Member(*member) for member in members)).tree(source)
    found = Beam(beam).search(tree, steering or Steering(), subwords.end, length_limit(source))
    return list(found), tree.passes


@torch.inference_mode()
def slow_search(members, source, beam):
    """One sentence at a time, with no cache and no padding."""
    config, device = members[0][0].config, members[0][0].device
    live, done = [(0.0, [config.decoder_start_token_id])], []
    while live:
        candidates = []
        for past, tokens in live:
            mixture = 0
            for network, weight in members:
                inputs, history = (torch.tensor([ids], device=device) for ids in (source, tokens))
                logits = network(inputs, decoder_input_ids=history).logits[0, -1]
                logits[config.pad_token_id] = -torch.inf
                mixture = mixture + weight * logits.softmax(-1)
            scores = enumerate(mixture.log().tolist())
            candidates += [(past + score, tokens, id) for id, score in scores]
        live = []
        for score, history, id in sorted(candidates, reverse=True)[: beam - len(done)]:
            tokens, ended = [*history, id], id == config.eos_token_id
            if ended or len(tokens) > length_limit(source):
                done.append((ended, score / (len(tokens) - 1), tokens[1:]))
            else:
                live.append((score, tokens))
    return max(done)[2]


@pytest.mark.parametrize(("weight", "beam"), [(0.5, 1), (0.7, 3), (0.0001, 3)])
def test_the_tree_finds_what_a_plain_search_does(models, subwords, sources, weight, beam):
    theirs, ours = (
        list(zip(side, (1 - weight, weight), strict=True)) for side in zip(*models, strict=True)
    )
    for source in sources:
        assert search(subwords, ours, source, beam)[0] == slow_search(theirs, source, beam)


def test_one_member_decodes_as_transformers_does(models, subwords, sources):
    (model, network), _ = models
    for source in sources:
        expected = model.generate(torch.tensor([source], device=model.device), max_new_tokens=200)
        found, _ = search(subwords, [(network, 1)], source)
        assert found == expected[0, 1:].tolist()[: length_limit(source)]


def guessing(subwords, translation):
    return Guide(subwords.spellings, None, [[(translation, 1)]], [], [], len(translation))


def test_guesses_save_passes_and_change_nothing(models, subwords, sources):
    members, source = [(models[0][1], 1)], sources[-1]
    plain, passes = search(subwords, members, source)
    assert passes == len(plain) > 3
    # It guesses one token at first, then three, and then up to six.
    assert len(plain) <= 13
    guessed, fewer = search(subwords, members, source, steering=guessing(subwords, plain))
    assert (guessed, fewer) == (plain, 2 + (len(plain) > 6))
    assert search(subwords, members, source, steering=guessing(subwords, plain[::-1]))[0] == plain


def test_a_search_that_starts_otherwise_guesses_the_rest_from_the_one_before(
    models, subwords, sources
):
    source, end = sources[-1], subwords.end
    used, new = (Ensemble(subwords, Member(models[0][1])).tree(source) for _ in range(2))
    first = Beam(1).search(used, Steering(), end, length_limit(source))
    other = Restrained(Steering(), set(), {(): first[:1]}, [])
    before = used.passes
    again, anew = (Beam(1).search(it, other, end, length_limit(source)) for it in (used, new))
    assert again == anew != first
    assert again[-4:] == first[-4:]
    assert used.passes - before < new.passes - 2


def test_wrong_guesses_do_not_stay_in_the_tree(models, subwords, sources):
    source, end = sources[-1], subwords.end
    plain, guided = (Ensemble(subwords, Member(models[0][1])).tree(source) for _ in range(2))
    found = Beam(1).search(plain, Steering(), end, length_limit(source))
    Beam(1).search(guided, guessing(subwords, found[::-1]), end, length_limit(source))
    assert guided.size == plain.size


def test_a_pruned_tree_goes_on_as_a_new_one_does(models, subwords, sources):
    members = [Member(network, 0.5) for _, network in models]
    tree, new = (Ensemble(subwords, *members).tree(sources[0]) for _ in range(2))
    tree.score([(9, 8, 7), (5, 9, 4), (5, 6, 7, 8)])
    tree.prune((5, 6))
    assert (5, 6, 7) in tree
    assert (9,) not in tree
    assert (5, 9) not in tree
    texts = [(5, 6, 7, 9, 4), (9, 8, 4)]
    assert tree.score(texts) == new.score(texts)
