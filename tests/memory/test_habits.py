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


def test_trust_in_drafts_follows_how_much_of_them_was_kept_lately():
    def trust(shares):
        return habits_after("draft_kept", shares).trust_in_drafts()

    assert trust([]) == trust([0.95] * 20) == 1
    assert trust([0.0] * 20) == 0
    assert trust([0.0] * 20 + [0.95] * 200) == 1
