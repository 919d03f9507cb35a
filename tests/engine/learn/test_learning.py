"""One correction sticks."""

import pytest

from redraft.engine import Context, Engine, Settings
from redraft.engine.offline.simulation import Row, Simulator
from tests.engine.editing import behaviour, confirm_ten_times, postedit, translate
from tests.toy import NOUNS

PROBE = "You can close the red door."
CORRECTION = "The door is new.", "Die Pforte ist neu."

with_and_without_mt = pytest.mark.parametrize("shown", [True, False], ids=["mt", "no mt"])


@with_and_without_mt
def test_a_correction_changes_a_different_sentence(any_engine, shown):
    assert "Pforte" not in translate(any_engine, PROBE)
    postedit(any_engine, *CORRECTION, shown=shown)
    assert "Pforte" in translate(any_engine, PROBE)


@with_and_without_mt
def test_a_word_never_seen_is_learned(engine, shown):
    postedit(engine, "You can shred the file.", "Sie können die Datei häckseln.", shown=shown)
    assert "häckseln" in translate(engine, "We must shred the book now.")


def test_a_correction_leaves_other_sentences_alone(engine):
    before = translate(engine, "The book has 3 lines.")
    postedit(engine, *CORRECTION)
    assert translate(engine, "The book has 3 lines.") == before


@with_and_without_mt
@pytest.mark.parametrize(
    ("term", "old", "new"),
    [
        ("door", "Tür", "Pforte"),
        ("widget", "Komponente", "Schaltfläche"),
        ("AI", "AI", "KI"),
        ("disk", "Platte", "harte Platte"),
    ],
)
def test_ten_as_and_then_one_b_give_b(engine, term, old, new, shown):
    confirm_ten_times(engine, term, old, shown=shown)
    assert old in translate(engine, f"You can close the {term}.")
    postedit(engine, f"The {term} is new.", f"Die {new} ist neu.", shown=shown)
    assert new in translate(engine, f"You can close the {term}.")
    assert new in translate(engine, f"The book and the {term} are here.")


@with_and_without_mt
def test_a_correction_can_be_corrected_again(engine, shown):
    for n, term in enumerate(["Pforte", "Klappe", "Luke"]):
        postedit(engine, f"The door has {n} lines.", f"Die {term} hat {n} Zeilen.", shown=shown)
        assert term in translate(engine, PROBE)


def test_a_correction_can_be_taken_back(engine):
    postedit(engine, *CORRECTION)
    postedit(engine, "The door is old.", "Die Tür ist alt.")
    assert "Tür" in translate(engine, PROBE)


def test_a_correction_lasts_however_often_it_is_confirmed(engine):
    for n in range(40):
        postedit(engine, f"The door has {n} lines.", f"Die Pforte hat {n} Zeilen.")
        assert "Pforte" in translate(engine, PROBE), n


@pytest.mark.parametrize(
    "later",
    [
        ("The door list is old.", "Die Pfortenliste ist alt."),
        ("The door is old.", "Sie ist alt."),
    ],
    ids=["compound", "pronoun"],
)
def test_a_correction_outlasts_a_use_that_says_nothing_against_it(engine, later):
    confirm_ten_times(engine, "door", "Tür")
    postedit(engine, *CORRECTION)
    postedit(engine, *later)
    assert "Pforte " in translate(engine, PROBE)


@pytest.mark.parametrize("scope", ["document", "translator", "domain"])
def test_each_scope_keeps_its_own_term_and_a_new_one_takes_the_newest(engine, scope):
    castle, oven, other = (Context(**{scope: name}) for name in ("castle", "oven", "other"))
    postedit(engine, *CORRECTION, castle)
    postedit(engine, "The door is old.", "Die Klappe ist alt.", oven)
    assert "Pforte" in translate(engine, PROBE, castle)
    assert "Klappe" in translate(engine, PROBE, oven)
    assert "Klappe" in translate(engine, PROBE, other)


def test_nothing_crosses_the_wall_of_a_workspace(engine):
    ours, theirs = Context("ours"), Context("theirs")
    postedit(engine, "The picture is old.", "Das Foto ist alt.", theirs, id="1")
    before = behaviour(engine, theirs), behaviour(engine)

    postedit(engine, *CORRECTION, ours, id="1")
    [term] = engine.add_terms([("picture", "Gemälde")], "ours")

    assert "Pforte" in translate(engine, PROBE, ours)
    assert not engine.forget("1")
    assert not engine.remove_term(term, "theirs")
    assert (behaviour(engine, theirs), behaviour(engine)) == before
    assert not engine.matches(CORRECTION[0])
    assert not engine.terms_in("the picture", "theirs")
    assert "Pforte" not in translate(engine, PROBE, theirs, prefix="Sie können die rote Pf")


def test_translating_teaches_nothing(engine):
    postedit(engine, *CORRECTION)
    before, known = behaviour(engine), len(engine.model.vocabulary)
    engine.translate("The gizmo is new.", draft="Das Dingsda ist frisch.", prefix="Jenes ")
    assert behaviour(engine) == before
    assert len(engine.model.vocabulary) == known


def test_the_online_grammar_learns_with_every_other_part_off(model):
    parts = [name for name, value in Settings() if value is True]
    engine = Engine(model, settings=Settings(**dict.fromkeys(parts, False)))
    postedit(engine, "The widget is new.", "Das Bedienfeld ist neu.")

    answer = engine.translate("The widget is new.", explain=True)

    assert answer.exact_match is None
    assert any("Bedienfeld" in rule.target and rule.postedits for rule in answer.rules)


@pytest.mark.parametrize("consistent", [True, False])
def test_a_workspace_notices_whether_its_changes_last(model, consistent):
    simulator = Simulator(model, Settings())
    for noun, (nomen, article) in list(NOUNS.items())[:6]:
        new = f"Neu{nomen[::-1].lower()}"
        again = new if consistent else nomen
        for adjective, target in (("new", f"{new} ist neu"), ("old", f"{again} ist alt")):
            row = Row(f"The {noun} is {adjective}.", f"{article.title()} {target}.")
            simulator.learn(row, simulator.translate(row))
    with simulator.system.workspace.reading() as workspace:
        assert workspace.habits.is_consistent() == consistent
