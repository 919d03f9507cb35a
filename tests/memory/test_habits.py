from redraft.memory.lesson import Trial
from tests.memory.lessons import add, new_workspace


def habits_after(field, values):
    workspace = new_workspace()
    for value in values:
        add(workspace, "a", "A", **{field: value})
    return workspace.habits


def test_steps_add_up_and_older_ones_count_less():
    drift = habits_after("step", [{"Glue": 0.001}, {"Count": 0.001}, {}]).drift()
    assert 0 < drift["Glue"] < drift["Count"] == 0.001
    assert 0.001 < habits_after("step", [{"Glue": 0.001}] * 2).drift()["Glue"] < 0.002


def test_drift_is_bounded_whatever_the_steps():
    drift = habits_after("step", [{"Glue": 1e6, "Count": -1e6}] * 20).drift()
    assert 0 < drift["Glue"] == -drift["Count"] <= 1


def test_the_newest_postedit_that_shows_a_separator_decides():
    shown = [{"group": ".", "decimal": ","}, {"group": "'"}, {}]
    assert habits_after("separators", shown).separators() == {"group": "'", "decimal": ","}


def trials(*outcomes, standing=True, decided=True):
    return habits_after("trials", [(Trial(0, standing, wanted, decided),) for wanted in outcomes])


def test_a_team_is_consistent_until_its_corrections_fail_more_than_once():
    assert trials().is_consistent()
    assert trials(False).is_consistent()
    assert not trials(False, False).is_consistent()
    assert not trials(*[True, True, False] * 10).is_consistent()
    assert trials(*[False] * 20, *[True] * 50).is_consistent()
    assert trials(False, False, standing=False).is_consistent()


def test_a_new_document_starts_with_a_clean_record():
    habits = trials(False, False)
    assert not habits.is_consistent("")
    assert habits.is_consistent("another")


def test_the_bias_follows_how_often_changes_were_wanted():
    assert trials().bias() == trials(True, False).bias() == 0
    assert trials(*[False] * 9).bias() < trials(False).bias() < 0 < trials(True).bias()
    assert trials(False, decided=False).bias() == 0
