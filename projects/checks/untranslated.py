"""Text that has stayed in the source language. Names and code are meant to."""

from collections.abc import Iterator, Sequence

import regex
from rapidfuzz.distance import LCSseq

from redraft.language.facts import language
from redraft.language.morphology import morphology
from redraft.language.tags import script_of
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import Pair
from redraft.text.tokens.tokenizer import Kind, tokenize
from redraft.text.words.forms import is_unspaced

_STRETCH = 6  # Words. A shorter stretch is most often a name or a title.
_GRAMMAR = 2  # Function words in lower case, which a title seldom has so many of.
_SHOWN = 5  # Words.
_LATIN = regex.compile(r"\p{Latin}")


def check_untranslated(pair: Pair) -> Iterator[Fault]:
    source, target = pair.source, pair.target
    if source.lang == target.lang or not source.words:
        return
    if source.words == target.words:
        if _needs_translation(pair):
            yield Fault("untranslated", "The translation is the same as the source.")
    elif stretch := _copied_stretch(pair):
        shown = " ".join(stretch[:_SHOWN])
        yield Fault("untranslated", f"“{shown} …” is not translated.", shown)


def _needs_translation(pair: Pair) -> bool:
    """Whether the source has a word of its own language that is none of the target's."""
    tokens = tokenize(pair.source.text, pair.source.lang)
    words = [token.surface for token in tokens if token.kind is Kind.WORD]
    if script_of(pair.languages[1]) == "latn" and not all(map(_LATIN.match, words)):
        return True
    grammar = language(pair.source.lang).closed_class
    if sum(word.lower() in grammar for word in words) >= _GRAMMAR:
        return True  # A heading's capitals make its other words look like names.
    words = [word for word in words if len(word) > 1 and word[1:].islower()]
    ours, theirs = morphology(pair.source.lang), morphology(pair.target.lang)
    if not (ours.has_dictionary and words):
        return len(words) > 1
    # Dictionaries hold many loanwords, which do not make a sentence.
    if sum(word.islower() and bool(ours.lemmas(word)) for word in words) > 1:
        return True
    common = (word for word in words if any(map(str.islower, ours.lemmas(word.lower()))))
    return not all(map(theirs.lemmas, common))


def _copied_stretch(pair: Pair) -> Sequence[str]:
    source, target = pair.source.words, pair.target.words
    shared = set(source).intersection(target)
    if not language(pair.source.lang).spaces:  # What looks like one word is a whole clause.
        return [word for word in source if word in shared and _is_clause(word)][:1]
    if len(shared) < _STRETCH - 1:
        return ()
    grammar = language(pair.source.lang).closed_class
    for start, _, size in LCSseq.editops(source, target).as_matching_blocks():
        stretch = source[start : start + size]
        telling = (word in grammar if grammar else word == word.lower() for word in stretch)
        if size >= _STRETCH and sum(telling) >= (_GRAMMAR if grammar else _STRETCH):
            return stretch
    return ()


def _is_clause(letters: str) -> bool:
    return sum(map(is_unspaced, letters)) >= 2 * _STRETCH
