"""What was taught for one direction serves the other, below what was taught for that."""

import pytest

from redraft.engine import Context, Engine, Model, Settings
from redraft.store.terms import new_term
from tests.engine.editing import preferences_of, set_address


@pytest.fixture
def there():
    return Engine(Model.empty("en", "de"))


@pytest.fixture
def back(there):
    return Engine(Model.empty("de", "en"), there.store)


def test_a_memory_serves_the_other_direction_until_it_is_forgotten(there, back):
    id = there.learn("Close the door.", "Schließe die Tür.")
    there.learn("Open the hatch.", "Öffne die Luke.")
    translation = back.translate("Schließe die Tür.")
    assert (translation.text, translation.exact_match) == ("Close the door.", id)
    assert back.translate("Schließe die Luke.").text == "Close the hatch."
    assert back.matches("Schließe die Luke.")[0][0].source_lang == "de"
    assert "door" not in back.translate("Schließe die Tür.", Context("other")).text
    there.forget(id)
    assert "door" not in back.translate("Schließe die Tür.").text


def test_a_direct_postedit_wins_though_it_is_older_and_from_elsewhere(there, back):
    here, elsewhere = Context("w", "a", "a", "a"), Context("w", "b", "b", "b")
    back.learn("Die Luke ist offen.", "The hatchway is open.", elsewhere, mt="The gap is open.")
    there.learn("The porthole is open.", "Die Luke ist offen.", here)
    there.learn("The porthole is red.", "Die Luke ist rot.", here)
    there.learn("The door is new.", "Die Tür ist neu.", here)
    assert back.translate("Die Luke ist offen.", here).text == "The hatchway is open."
    assert "hatchway" in back.translate("Die Luke ist neu.", here).text


def test_terms(there, back):
    def target():
        return [term.target for term in back.terms_in("die rote Luke") if not term.forbidden]

    [direct] = back.add_terms([("Luke", "hatch")])
    there.add_terms([("porthole", "Luke"), ("red lid", "rote Luke")])
    assert target() == ["hatch"]
    back.remove_term(direct)
    assert "red lid" in back.translate("die rote Luke").text
    back.replica.put_terms([new_term(("de", "en"), "Luke", "lid", forbidden=True)])
    assert target() == ["porthole"]


def test_what_has_a_direction_of_its_own_is_not_reversed(there, back):
    there.replica.put_terms([new_term(("en", "de"), "hatch", "Klappe", forbidden=True)])
    set_address(there, "formal")
    assert (back.terms_in("die Klappe"), preferences_of(back)) == ([], {})


def test_it_can_be_turned_off(there):
    there.learn("Close the door.", "Schließe die Tür.")
    back = Engine(Model.empty("de", "en"), there.store, Settings(reverse=False))
    assert back.translate("Schließe die Tür.").exact_match is None
