import pytest

from redraft.engine.learn.exchanges import carried_over, exchanges


@pytest.mark.parametrize(
    ("draft", "target", "expected"),
    [
        ("Leg den Draht entlang der Wand", "Leg das Kabel entlang der Wand", ["Draht: Kabel"]),
        (
            "Der Mäher fährt an den Dock , wenn die Batterie leer ist",
            "Der Roboter fährt zur Station , wenn der Akku leer ist",
            ["Mäher: Roboter", "Dock: Station", "Batterie: Akku"],
        ),
        ("Öffne die Türen", "Öffne die Tür", []),
        ("Die Platte ist neu", "Die harte Platte ist neu", ["Platte: harte Platte"]),
        ("Der Hund sieht die Katze", "Die Katze sieht der Hund", []),
    ],
)
def test_content_words_in_the_same_place_are_exchanged(draft, target, expected):
    old, new = draft.split(), target.split()
    found = exchanges(old, new, "de")
    sides = (([old[n] for n in gone], [new[j] for j in come]) for gone, come in found)
    assert [f"{' '.join(gone)}: {' '.join(come)}" for gone, come in sides] == expected


@pytest.mark.parametrize(
    ("sure", "expected"),
    [([], [(3, 5)]), ([(3, 5)], [(3, 5)]), ([(3, 8)], []), ([(0, 5)], [])],
    ids=["unlinked", "linked alike", "its source has moved", "it translates another word"],
)
def test_a_new_word_takes_over_the_link_of_the_old_one_unless_better_is_known(sure, expected):
    assert carried_over(([2], [5]), [(3, 2)], sure, content={0, 3}) == expected
