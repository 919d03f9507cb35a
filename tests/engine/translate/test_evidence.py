import pytest

from redraft.engine import Context, Engine, Model, Settings
from tests.engine.drafters import Scripted
from tests.toy import toy_pairs

TEXT = "The red door is beside the zeppelin."
RARE = "A zeppelin came.", "Ein Luftschiff kam."


class Spy:
    """An engine whose drafter tells what it was given."""

    def __init__(self, model, **settings):
        self.drafter = Scripted("Die rote Tür ist neben dem Zeppelin.")
        self.engine = Engine(model, settings=Settings(**settings), drafter=self.drafter)

    def evidence(self, **scopes):
        self.engine.translate(TEXT, Context(**scopes))
        return self.drafter.asked[-1][2]

    def learn_drafted(self, source, target):
        """With a draft of its own, so that the engine need not translate it first."""
        self.engine.learn(source, target, draft=target)

    def targets(self, **scopes):
        return [precedent.target for precedent in self.evidence(**scopes).postedits]


@pytest.fixture
def spy(model):
    return Spy(model)


def test_it_holds_postedits_that_share_a_word_the_bitext_and_the_grammars_translations(spy):
    spy.engine.learn("Go now", "Geh jetzt")
    spy.engine.learn(*RARE)
    evidence = spy.evidence()
    assert [precedent[:2] for precedent in evidence.postedits] == [RARE]
    assert any("red door" in precedent.source for precedent in evidence.bitext)
    assert evidence.grammar[0].text.startswith("Die rote Tür")


def test_a_grammar_with_nothing_behind_it_has_no_weight():
    assert {phrase.weight for phrase in Spy(Model.empty("en", "de")).evidence().grammar} == {0}


def test_the_evidence_has_what_the_postedits_made_of_a_word(spy):
    spy.engine.learn("The door is new.", "Die Pforte ist neu.", mt="Die Tür ist neu.")
    assert [text for text, _ in spy.evidence().usual] == ["Pforte"]


@pytest.mark.slow
def test_an_old_postedit_with_a_rare_word_is_not_crowded_out(spy):
    spy.engine.learn(*RARE)
    for pair in toy_pairs(200, seed=3):
        spy.learn_drafted(*pair)
    assert RARE[1] in spy.targets()
    assert 5 < len(spy.targets()) <= 16


@pytest.mark.slow
def test_the_model_reads_the_latest_postedits_and_of_old_ones_only_a_near_match(spy):
    near = "The red door is beside the lake.", "Die rote Tür ist neben dem See."
    for pair in RARE, near, *((f"Go {n}", f"Geh {n}") for n in range(514)):
        spy.learn_drafted(*pair)
    read = {each.source: each.age for each in spy.evidence().recent}
    assert read == {f"Go {513 - age}": age for age in range(16)} | {near[0]: 512}


def test_the_nearest_scope_counts_most(spy):
    spy.engine.learn("The door is new.", "Die Pforte ist neu.", Context(document="ours"))
    spy.engine.learn("The door is old.", "Die Luke ist alt.", Context(document="theirs"))
    for document, first in ("ours", "Pforte"), ("new", "Luke"):
        usual = spy.evidence(document=document).usual
        assert max(usual, key=lambda phrase: phrase.weight).text == first


def test_what_is_forgotten_or_in_another_workspace_is_no_precedent(spy):
    id = spy.engine.learn(*RARE)
    assert (spy.targets(), spy.targets(workspace="other")) == ([RARE[1]], [])
    spy.engine.forget(id)
    assert spy.targets() == []


def test_guidance_can_be_turned_off(model):
    assert [Spy(model, guidance=on).evidence().steers for on in (False, True)] == [False, True]
