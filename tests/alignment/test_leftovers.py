import pytest

from redraft.alignment.leftovers import leftovers, relink
from tests.oracle import parse_links


@pytest.mark.parametrize(
    ("links", "known", "left"),
    [
        ("0-0 1-1 2-2", "1-1", (set(), set())),
        ("0-0 1-1", "1-1", ({2}, {2})),
        ("0-2 1-1 2-0", "0-2 1-1 2-0", ({2}, {2})),  # Each has only a function word.
        ("1-1 1-2 2-1", "1-1", ({2}, {2})),  # Each only clings to a known pair.
        ("1-1 1-2 2-1", "1-1 1-2 2-1", (set(), set())),
    ],
)
def test_a_content_word_is_left_over_unless_it_has_one_of_its_own(links, known, left):
    content = {1, 2}
    assert leftovers(parse_links(links), content, content, parse_links(known).__contains__) == left


@pytest.mark.parametrize(
    ("links", "sure", "possible", "expected"),
    [
        ("0-0 1-0 2-1 2-2", "1-1", "", "0-0 1-1 2-2"),
        ("0-0", "1-30", "1-1 2-30 2-2", "0-0 1-30 2-2"),
        ("0-0 2-2", "", "1-4 1-1 4-1", "0-0 1-1 2-2"),
        ("0-0", "", "1-30 1-40", "0-0"),
        ("0-0", "", "1-30", "0-0 1-30"),
        ("", "", "0-1 0-0", "0-0"),
    ],
)
def test_sure_links_come_first_then_the_near_and_a_far_one_only_if_there_is_no_choice(
    links, sure, possible, expected
):
    assert relink(*map(parse_links, (links, sure, possible))) == parse_links(expected)


def test_a_favoured_target_wins_over_a_nearer_one():
    links, possible = [(0, 0), (2, 2)], [(1, 1), (1, 4)]
    assert (1, 1) in relink(links, [], possible)
    assert (1, 4) in relink(links, [], possible, favoured={4})
