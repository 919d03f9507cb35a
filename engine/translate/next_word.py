"""Finishes a half-typed word that none of the best translations goes on with."""

import math

import regex

from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.sentence import Sentence
from redraft.memory.workspace import Workspace
from redraft.text.words.forms import split_form

# A word's score is its log10 probability under the language models, plus these terms.
_LEXICAL = 1.5  # The weight of log10 p(word | a source word that is not yet translated).
_UNLINKED = 1e-3  # That probability is never taken to be less than this.
_EXPECTED = 2  # The bonus for a word that comes later in the best translation.
_FROM_VOCABULARY = 30
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}]*\Z")


def last_word(text: str) -> str:
    """The letters that a text ends with, if any."""
    return str(_LAST_WORD.findall(text)[0])


def finish_word(start: str, sentence: Sentence, before: KBest, workspace: Workspace) -> str:
    """The rest of the word. `before` continues the words that precede it."""
    folded, lexicon = start.lower(), workspace.lexicon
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
        learned = workspace.language_model.probability(typed, word)
        lexical = max((lexicon.count(f, word) / total for f, total in totals.items()), default=0)
        bonus = _EXPECTED * (word in expected) + _text(form).startswith(start)
        return math.log10(static + learned) + _LEXICAL * math.log10(
            _UNLINKED + lexical
        ) + bonus, form

    return _text(max(forms, key=score))[len(start) :] if forms else ""


def _text(form: str) -> str:
    return split_form(form)[1]
