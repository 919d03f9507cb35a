import pytest

from redraft.memory.glossary import Glossary
from redraft.store.records import Term
from redraft.store.terms import new_term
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


def hit_for(text, *terms, domain=""):
    """The terms are given by their fields, with `line` as the source."""
    glossary = Glossary()
    for fields in terms:
        glossary.add(new_term(("en", "de"), **{"source": "line", **fields}))
    return next(iter(glossary.hits(Source(text, "en"), domain)), None)


TUBE, ROW = {"target": "Leitung", "domain": "Medicine"}, {"target": "Zeile", "domain": "IT"}
GENERAL = {"target": "Linie"}


@pytest.mark.parametrize(
    ("terms", "domain", "put_in", "is_required"),
    [
        ([TUBE], "IT", "Leitung", True),
        ([TUBE, ROW], "medicine", "Leitung", True),
        ([TUBE, ROW], "", None, True),
        ([TUBE, ROW, GENERAL], "law", "Linie", True),
        ([TUBE, ROW, GENERAL], "IT", "Zeile", True),
        ([GENERAL, {"target": "Zeile", "sense": 2}], "", None, True),
        ([TUBE, ROW | {"target": "Leitung"}], "", "Leitung", True),
        ([GENERAL | {"enforced": False}], "", None, False),
        ([TUBE, ROW | {"enforced": False}], "", None, False),
        ([TUBE, ROW | {"enforced": False}], "Medicine", "Leitung", True),
    ],
)
def test_the_domain_singles_out_a_sense(terms, domain, put_in, is_required):
    hit = hit_for("Check the line.", *terms, domain=domain)
    assert {sense.target for sense in hit.senses} == {term["target"] for term in terms}
    assert (hit.term.target if hit.is_settled else None, hit.is_required) == (put_in, is_required)


def test_a_form_of_the_verb_singles_out_its_sense():
    noun = {"source": "file", "target": "Datei", "part_of_speech": "NOUN"}
    verb = {"source": "file", "target": "ablegen", "part_of_speech": "VERB", "sense": 2}
    assert [sense.target for sense in hit_for("It was filed.", noun, verb).senses] == ["ablegen"]


def test_a_synonym_counts_as_the_source_does():
    term = TUBE | {"synonyms": ["infusion tube", "IV"]}
    assert hit_for("Check the infusion tubes.", term).span == (2, 4)
    assert hit_for("Check the IV.", term)
    assert not hit_for("See part iv.", term)


@pytest.mark.parametrize(
    ("lang", "source", "text", "spans"),
    [
        ("en", "line", "In line with the rules, flush the line.", [(8, 9)]),
        ("en", "in line with", "It is in line with the rules.", [(2, 5)]),
        ("en", "account", "It is taken into account.", []),
        ("de", "Regel", "In der Regel gilt diese Regel.", [(5, 6)]),
        ("fr", "aide", "Ouvrez l’aide à l’aide du menu.", [(2, 3)]),
    ],
)
def test_no_term_holds_within_an_idiom(lang, source, text, spans):
    glossary = Glossary()
    glossary.add(new_term((lang, "pl"), source, "termin"))
    assert [hit.span for hit in glossary.find(Source(text, lang))] == spans
