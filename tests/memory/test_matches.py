import pytest

from redraft.store.records import Context
from tests.memory.lessons import add, new_workspace

HERE = {"document": "d", "translator": "t", "domain": "m"}


def test_an_exact_match_is_from_the_nearest_scope_and_then_the_newest():
    nearest_first = [
        ["document", "translator", "domain"],
        ["document"],
        ["translator", "domain"],
        ["translator"],
        ["domain"],
        [],
    ]
    workspace, expected = new_workspace(), []
    for shared in nearest_first:
        scopes = {name: HERE[name] for name in shared}
        older, newer = (add(workspace, "Open", "Öffnen", scopes=scopes) for _ in range(2))
        expected += [newer, older]

    for lesson in expected:
        assert workspace.exact.find("Open", Context(**HERE)) is lesson
        workspace.remove(lesson.postedit.id)
    assert workspace.exact.find("Open", Context(**HERE)) is None


@pytest.mark.parametrize(
    ("text", "found"),
    [(" Café\n", True), ("Cafe\u0301", True), ("café", False), ("Café.", False)],
)
def test_only_outer_whitespace_and_the_encoding_of_accents_may_differ(text, found):
    add(workspace := new_workspace(), "Café", "Kaffeehaus")
    assert bool(workspace.exact.find(text, Context())) == found


def test_near_matches_rank_by_edit_distance_then_scope_then_age():
    workspace = new_workspace()
    add(workspace, "a b c x", "own document", scopes=HERE)
    for source, target in [("a b c y", "older"), ("a b c z", "newer"), ("d c b a", "shuffled")]:
        add(workspace, source, target)
    add(workspace, "a b c d e", "closest")

    matches = workspace.near_matches(workspace.vocabulary.encode(list("abcd")), Context(**HERE))

    assert [(m.lesson.postedit.target, m.similarity) for m in matches] == [
        ("closest", 0.8),
        ("own document", 0.75),
        ("newer", 0.75),
        ("older", 0.75),
        ("shuffled", 0),
    ]


def test_a_near_match_knows_which_words_are_the_same():
    add(workspace := new_workspace(), "a b c d", "A B C D")
    words = workspace.vocabulary.encode(list("xyabzd"))
    [match] = workspace.near_matches(words, Context())
    assert match.same_words(words) == {0: 2, 1: 3, 3: 5}
