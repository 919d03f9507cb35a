import pytest

from redraft.grammar.features import FEATURES
from redraft.memory.corrections import Corrections
from redraft.store.records import IMPORTED, Context
from tests.memory.lessons import add, new_workspace

DELIBERATE = {"changed": [0], "deliberate": True}


def wanted(workspace, feature, **scopes):
    """The translations of `door` that get a feature."""
    [word] = workspace.vocabulary.encode(["door"])
    hints = Corrections([word], workspace, Context(**scopes), ("en", "de")).hints(word)
    targets = [hint.target for hint in hints if FEATURES[hint.feature] == feature]
    return set(workspace.vocabulary.decode(targets))


def after(*targets):
    workspace = new_workspace()
    for target in targets:
        add(workspace, "door", target)
    return workspace


def test_a_word_with_no_history_has_no_hints():
    assert not wanted(after(), "Newest")


def test_leaving_a_convention_is_a_correction_and_wavering_is_not():
    assert wanted(after(*["Tür"] * 10, "Pforte"), "Corrected") == {"Pforte"}
    wavering = after("Tür", "Eingang", "Tür", "Pforte")
    assert not wanted(wavering, "Corrected")
    assert wanted(wavering, "Newest") == {"Pforte"}


def test_a_new_ending_is_no_correction():
    workspace = after(*["Tür"] * 10, "Türen")
    assert not wanted(workspace, "Corrected")
    assert wanted(workspace, "Unanimous") == {"Tür", "Türen"}


def test_a_change_is_a_correction_only_if_it_was_deliberate():
    add(workspace := after(), "door", "Pforte", changed=[0], rejected=["Tür"])
    assert wanted(workspace, "Changed") == {"Pforte"}
    assert wanted(workspace, "Rejected") == {"Tür"}
    assert not wanted(workspace, "Corrected")
    add(workspace, "door", "Eingang", **DELIBERATE)
    assert wanted(workspace, "Corrected") == {"Eingang"}


def test_where_changes_do_not_last_only_a_pointed_one_is_a_correction():
    workspace = after()
    for _ in range(5):
        add(workspace, "page", "Blatt", changes_kept=0)
    add(workspace, "door", "Pforte", **DELIBERATE)
    assert not wanted(workspace, "Corrected")
    add(workspace, "door", "Eingang", pointed=True, **DELIBERATE)
    assert wanted(workspace, "Corrected") == {"Eingang"}


@pytest.mark.parametrize(("kept", "corrected"), [(1, {"Türflügel"}), (0, set())])
def test_a_compound_of_the_old_term_is_a_correction_only_where_changes_last(kept, corrected):
    workspace = after(*["Tür"] * 10)
    for _ in range(5):
        add(workspace, "page", "Blatt", changes_kept=kept)
    add(workspace, "door", "Türflügel")
    assert wanted(workspace, "Corrected") == corrected
    add(workspace := after(*["Tür"] * 10), "door", "Pforte", changes_kept=kept)
    assert wanted(workspace, "Corrected") == {"Pforte"}


def test_a_variant_in_an_imported_memory_is_no_correction():
    add(workspace := after(*["Tür"] * 10), "door", "Pforte", id=IMPORTED, **DELIBERATE)
    assert wanted(workspace, "Newest") == {"Pforte"}
    assert not wanted(workspace, "Corrected")


def test_an_imported_memory_that_has_no_other_word_for_it_is_followed():
    add(workspace := after(), "door", "Pforte", id=IMPORTED, **DELIBERATE)
    assert wanted(workspace, "Corrected") == {"Pforte"}


def test_a_doubtful_postedit_is_passed_over():
    add(workspace := after("Tür"), "door", "Liste", doubtful=True, **DELIBERATE)
    assert wanted(workspace, "Newest") == {"Tür"}
    assert not wanted(workspace, "Corrected")


def test_the_nearest_scope_that_has_used_the_word_decides():
    workspace = after()
    add(workspace, "door", "Pforte", scopes={"document": "castle"}, **DELIBERATE)
    add(workspace, "door", "Klappe", scopes={"document": "oven"}, **DELIBERATE)
    assert wanted(workspace, "Corrected", document="castle") == {"Pforte"}
    assert wanted(workspace, "Corrected", document="other") == {"Klappe"}
