import pytest

from redraft.engine import InputError
from tests.engine.editing import behaviour, confirm_ten_times, postedit, translate


@pytest.mark.parametrize(
    "text",
    [
        "Close the red door.",
        "The red door and the red door are here.",
        "Close the <b>red</b> door.",
        "Close <b>the red</b> door.",
        "red door",
    ],
)
def test_a_term_is_enforced_in_every_alternative(any_engine, text):
    any_engine.add_terms([("red door", "Feuerpforte")])
    answer = any_engine.translate(text, nbest=5)
    for translation in (answer.text, *answer.alternatives):
        assert translation.count("Feuerpforte") == text.count("door")


def test_a_term_goes_before_postedits_and_drafts(engine):
    engine.add_terms([("door", "Luke")])
    confirm_ten_times(engine, "door", "Tür")
    postedit(engine, "The door is new.", "Die Pforte ist neu.")
    assert translate(engine, "The door is old.", draft="Die Klappe ist alt.") == "Die Luke ist alt."


def test_the_newest_target_replaces_the_old_and_removing_it_restores_all(engine):
    before = behaviour(engine)
    [old], [new] = (engine.add_terms([("door", target)]) for target in ("Luke", "Pforte"))
    assert old == new
    assert "Pforte" in translate(engine, "The door is new.")
    assert [term.target for term in engine.terms_in("The door or that door")] == ["Pforte"]

    assert engine.remove_term(new)
    assert behaviour(engine) == before


def test_one_empty_term_stores_none_of_its_batch(engine):
    with pytest.raises(InputError, match="target of a term"):
        engine.add_terms([("door", "Luke"), ("file", " ")])
    assert not engine.terms_in("door")
