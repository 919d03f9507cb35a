"""Static translation, alternatives and explanations."""

import pytest
import sacrebleu

from redraft.engine import InputError
from tests.engine.editing import postedit, translate
from tests.toy import toy_pairs

TEXT = "😆 You can close the door.\n\nThe book has 12 lines.  The page is old."


def at(text, span):
    return text[slice(*span)]


def test_the_toy_language_is_learned(engine):
    sources, references = zip(*toy_pairs(60, seed=1), strict=True)
    translations = [translate(engine, source) for source in sources]
    assert sacrebleu.corpus_bleu(translations, [references]).score > 75


def test_sentences_and_lines_are_translated_one_by_one(engine):
    sentences = [source for source, _ in toy_pairs(4, seed=2)]
    frame = "  {}  {}\r\n\r\n\t{}\n{}\n"
    one_by_one = [translate(engine, sentence) for sentence in sentences]
    assert translate(engine, frame.format(*sentences)) == frame.format(*one_by_one)


@pytest.mark.parametrize("text", ["You can close the red door.", TEXT])
def test_alternatives_are_distinct_and_asking_for_more_keeps_the_first(engine, text):
    few, many = (engine.translate(text, nbest=nbest) for nbest in (3, 15))
    assert few.text == many.text == translate(engine, text)
    assert few.alternatives == many.alternatives[:2]
    assert len({many.text, *many.alternatives}) == 15


def test_there_may_be_fewer_alternatives_than_were_asked_for(engine):
    answer = engine.translate("gizmo", nbest=5)
    assert (answer.text, answer.alternatives) == ("gizmo", [])


def test_the_alignment_points_into_both_texts(engine):
    engine.learn("The page is old.", "Die Buchseite ist alt.")
    answer = engine.translate(TEXT, explain=True)
    links = {(at(TEXT, link.source), at(answer.text, link.target)) for link in answer.alignment}
    assert {("door", "Tür"), ("close", "schließen"), ("12", "12"), ("page", "Buchseite")} <= links


def test_the_rules_account_for_every_word_once(engine):
    engine.learn("The page is old.", "Die Buchseite ist alt.")
    answer = engine.translate(TEXT, explain=True)
    for text, side in ((TEXT, "source_spans"), (answer.text, "target_spans")):
        spans = sorted(span for rule in answer.rules for span in getattr(rule, side))
        assert "".join(at(text, span) for span in spans).replace(" ", "") == "".join(text.split())


def test_a_rule_names_the_postedits_that_taught_it(engine):
    id = postedit(engine, "The door is new.", "Die Pforte ist neu.")
    rules = engine.translate("You can close the door.", explain=True).rules
    [taught] = [rule for rule in rules if "Pforte" in rule.target]
    assert "door" in taught.source
    assert (taught.postedits, taught.features) == ([id], {"Corrected": 1})
    [recalled] = engine.translate("The door is new.", explain=True).rules
    assert (recalled.postedits, recalled.features) == ([id], {"ExactMatch": 1})


def test_explaining_changes_no_translation(engine):
    plain, explained = (engine.translate(TEXT, nbest=3, explain=flag) for flag in (False, True))
    assert (plain.text, plain.alternatives) == (explained.text, explained.alternatives)
    assert plain.rules == plain.alignment == []


@pytest.mark.parametrize("field", ["text", "prefix", "draft"])
def test_text_that_is_not_unicode_is_refused_by_name(engine, field):
    with pytest.raises(InputError, match=rf"{field} holds U\+D800"):
        engine.translate(**{"text": "door", field: "a\ud800"})


def test_the_concordance_finds_a_phrase_of_the_bitext(engine):
    pairs = set(toy_pairs(600))
    assert set(engine.concordance("RED door", 100)) == {p for p in pairs if "red door" in p[0]}
    assert set(engine.concordance("has 12", 100)) == {p for p in pairs if "has 12 " in p[0]}
    assert len(engine.concordance("door", 3)) == 3
    assert engine.concordance("gizmo") == engine.concordance("") == []
