"""Finishes a half-typed word that none of the best translations goes on with."""

import math

from redraft.engine.kbest import KBest
from redraft.engine.sentence import Sentence
from redraft.text.forms import split_form

# Beside the language model's log10 probability.
_LEXICAL = 1.5  # Of log10 p(word | a source word still open).
_UNLINKED = 1e-3  # The least such probability.
_EXPECTED = 2  # For a word that the best translation has later.
_FROM_VOCABULARY = 30


def finish_word(start: str, sentence: Sentence, before: KBest) -> str:
    """The rest of the word. `before` continues the words that precede it."""
    folded, lexicon = start.lower(), sentence.workspace.lexicon
    forms = [form for form in sentence.target_forms if _text(form).lower().startswith(folded)]
    forms += sentence.model.target_words(start, _FROM_VOCABULARY)
    typed = before.prefix.target if before.prefix else []
    done = {i for i, _ in before.prefix.links} if before.prefix else set()
    totals = {
        word: total
        for i, word in enumerate(sentence.words)
        if i not in done and (total := lexicon.source_count(word))
    }
    expected = before.derivations[0].words

    def score(form: str) -> tuple[float, str]:
        word = sentence.vocabulary.find(form)
        static = 10 ** sentence.model.language_model.log10_probability(typed, word)
        learned = sentence.workspace.language_model.probability(typed, word)
        lexical = max((lexicon.count(f, word) / total for f, total in totals.items()), default=0)
        bonus = _EXPECTED * (word in expected) + _text(form).startswith(start)
        return math.log10(static + learned) + _LEXICAL * math.log10(
            _UNLINKED + lexical
        ) + bonus, form

    return _text(max(forms, key=score))[len(start) :] if forms else ""


def _text(form: str) -> str:
    return split_form(form)[1]
