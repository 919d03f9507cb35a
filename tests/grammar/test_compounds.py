import pytest

from redraft.grammar.aligned_pair import AlignedPair
from redraft.grammar.compounds import compound_links
from tests.memory.lessons import add, new_workspace


@pytest.mark.parametrize(
    ("target", "content", "added"),
    [
        ("Dateiname", {0, 1}, [(1, 0)]),
        ("Namensdatei", {0, 1}, [(1, 0)]),
        ("Dateiname", {0}, []),
        ("Dateien", {0, 1}, []),
        ("Aktenordner", {0, 1}, []),
    ],
)
def test_an_unlinked_word_joins_a_compound_of_its_neighbour(target, content, added):
    add(workspace := new_workspace(), "file", "Datei")
    encode = workspace.vocabulary.encode
    pair = AlignedPair(encode(["file", "name"]), encode([target]), [(0, 0)])
    links = compound_links(pair, [target], content, workspace.lexicon, workspace.vocabulary)
    assert list(links) == added
