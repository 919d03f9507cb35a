from types import SimpleNamespace

import pytest

from redraft.engine import Context, Engine, Settings
from redraft.neural.guidance.precedent import Precedents
from tests.toy import toy_pairs

TEXT = "The red door is beside the zeppelin."
RARE = "A zeppelin came.", "Ein Luftschiff kam."


class Spy:
    """An engine whose drafter tells what it was given."""

    def __init__(self, model, **settings):
        drafter = SimpleNamespace(draft=lambda *request: setattr(self, "given", request[2]))
        self.engine = Engine(model, settings=Settings(**settings), drafter=drafter)

    def precedents(self, text=TEXT, **scopes):
        self.engine.translate(text, Context(**scopes))
        return self.given

    def targets(self, **scopes):
        return [precedent.target for precedent in self.precedents(**scopes).postedits]


@pytest.fixture
def spy(model):
    return Spy(model)


def test_there_are_none_until_a_postedit_shares_a_word(spy):
    spy.engine.learn("Go now", "Geh jetzt")
    assert spy.precedents() == Precedents()
    spy.engine.learn(*RARE)
    [postedit], bitext = spy.precedents()
    assert (postedit.source, postedit.target) == RARE
    assert any("red door" in precedent.source for precedent in bitext)


def test_an_old_postedit_with_a_rare_word_is_not_crowded_out(spy):
    spy.engine.learn(*RARE)
    for pair in toy_pairs(200, seed=3):
        spy.engine.learn(*pair)
    assert RARE[1] in spy.targets()
    assert 5 < len(spy.targets()) <= 24


def test_the_nearest_scope_counts_as_most_recent(spy):
    spy.engine.learn(*RARE, Context(document="ours"))
    spy.engine.learn("A zeppelin left.", "Ein Zeppelin ging.", Context(document="theirs"))
    for document, first in ("ours", RARE[1]), ("new", "Ein Zeppelin ging."):
        nearer, farther = spy.precedents(document=document).postedits
        assert nearer.target == first
        assert nearer.recency == 1 > farther.recency


def test_what_is_forgotten_or_in_another_workspace_is_no_precedent(spy):
    id = spy.engine.learn(*RARE)
    assert (spy.targets(), spy.targets(workspace="other")) == ([RARE[1]], [])
    spy.engine.forget(id)
    assert spy.targets() == []


def test_guidance_can_be_turned_off(model):
    spy = Spy(model, guidance=False)
    spy.engine.learn(*RARE)
    assert spy.precedents() == Precedents()
