import pytest

from redraft.memory.glossary import Glossary
from redraft.store.records import Term
from redraft.text.preparing.source import Source


def glossary_of(*sources):
    """Each term's id is its source."""
    glossary = Glossary()
    for source in sources:
        glossary.add(Term(source, "en", "de", source, "Begriff"))
    return glossary


def find(glossary, text):
    return [(hit.term.id, hit.span) for hit in glossary.find(Source(text, "en"))]


@pytest.mark.parametrize(
    ("sources", "text", "expected"),
    [
        (["file"], "FILE or file", [("file", (0, 1)), ("file", (2, 3))]),
        (["file"], "my profile", []),
        (["open file", "file name list"], "open file name list", [("file name list", (1, 4))]),
        (["file name", "open file"], "open file name", [("open file", (0, 2))]),
        (["Word", "word"], "a word in Word", [("word", (1, 2)), ("Word", (3, 4))]),
        (["Word", "word"], "a WORD", [("word", (1, 2))]),
        (["Windows 10", "Windows 11"], "Windows 10 or Windows 12", [("Windows 10", (0, 2))]),
    ],
)
def test_the_longest_term_wins_then_the_first_then_the_one_written_alike(sources, text, expected):
    assert find(glossary_of(*sources), text) == expected


def test_removing_a_term_uncovers_those_that_it_hid():
    glossary = glossary_of("file", "file name", "File name")
    for removed, left in [("file name", "File name"), ("File name", "file"), ("unknown", "file")]:
        glossary.remove(removed)
        assert [id for id, _ in find(glossary, "the file name")] == [left]
    glossary.remove("file")
    assert not find(glossary, "the file name")
