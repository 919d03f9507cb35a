import pytest

from redraft.engine.learn.swaps import swaps


@pytest.mark.parametrize(
    ("shown", "target", "expected"),
    [
        ("Leg den Draht entlang der Wand", "Leg das Kabel entlang der Wand", ["Draht Kabel"]),
        (
            "Der Mäher fährt an den Dock , wenn die Batterie leer ist",
            "Der Roboter fährt zur Station , wenn der Akku leer ist",
            ["Mäher Roboter", "Dock Station", "Batterie Akku"],
        ),
        ("Öffne die Türen", "Öffne die Tür", []),
        ("Wir sehen das Haus", "Wir sehen das gern", []),
    ],
)
def test_words_of_one_kind_in_the_same_place_are_swaps(shown, target, expected):
    old, new = shown.split(), target.split()
    assert [f"{old[n]} {new[j]}" for n, j in swaps(old, new, "de")] == expected
