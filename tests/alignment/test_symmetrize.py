import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.alignment.symmetrize import grow_diag_final_and


def links(text):
    return [tuple(map(int, link.split("-"))) for link in text.split()]


@pytest.mark.parametrize(
    ("forward", "reverse", "expected"),
    [
        pytest.param("", "", "", id="empty"),
        pytest.param("0-0 0-1", "0-0", "0-0 0-1", id="grows"),
        pytest.param("0-0 0-1 0-2", "0-2", "0-0 0-1 0-2", id="grows from what has grown"),
        pytest.param("0-0 1-1 1-2", "0-0", "0-0 1-1 1-2", id="grows diagonally"),
        pytest.param("0-0 1-1", "0-0 1-1 0-1", "0-0 1-1", id="both words taken"),
        pytest.param("0-0 0-5", "0-0", "0-0", id="far, one word taken"),
        pytest.param("0-0 5-5", "0-0 3-5", "0-0 5-5", id="far, both free, forward first"),
    ],
)
def test_cases(forward, reverse, expected):
    assert grow_diag_final_and(links(forward), links(reverse)) == links(expected)


directions = st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=10)


@given(directions, directions)
def test_lies_between_intersection_and_union(forward, reverse):
    merged = set(grow_diag_final_and(forward, reverse))
    assert forward & reverse <= merged <= forward | reverse
    for i, j in (forward | reverse) - merged:
        assert any(i == k or j == m for k, m in merged)
