import pytest

from redraft.alignment.relink import relink
from tests.oracle import parse_links


@pytest.mark.parametrize(
    ("links", "better", "expected"),
    [
        ("0-0 1-0 2-1 2-2", "1-1", "0-0 1-1 2-2"),
        ("0-0", "1-30", "0-0 1-30"),
        ("0-0 1-1", "1-1 1-2", "0-0 1-1 1-2"),
        ("0-0 2-2", "", "0-0 2-2"),
    ],
)
def test_the_words_of_better_links_lose_their_others(links, better, expected):
    assert relink(parse_links(links), parse_links(better)) == parse_links(expected)
