"""Finds the words that a translator exchanged, by setting a post-edit beside what was shown."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from redraft.grammar.rules import Link
from redraft.language.facts import language
from redraft.text.words.forms import is_content_word, same_stem, split_form

_SMALL, _NOUN, _OTHER = "<small>", "<noun>", "<other>"


def swaps(shown: Sequence[str], target: Sequence[str], lang: str) -> Iterator[Link]:
    """The positions in the two texts of content words that took each other's place.

    A new noun brings a new article, so any small word may match any other.
    """
    old, new = ([split_form(form)[1] for form in forms] for forms in (shown, target))
    ours, theirs = _pattern(old, new, lang), _pattern(new, old, lang)
    for block in Levenshtein.opcodes(ours, theirs).as_matching_blocks():
        if block.size > 1 or len(old) == len(new) == 1:
            pairs = ((block.a + n, block.b + n) for n in range(block.size))
            yield from (pair for pair in pairs if ours[pair[0]] in (_NOUN, _OTHER))


def _pattern(words: Sequence[str], others: Sequence[str], lang: str) -> list[str]:
    """Each word that both texts have, and for each of the rest its kind."""
    has_capital_nouns = language(lang).capital_nouns

    def symbol(n: int, word: str) -> str:
        if not is_content_word(word, lang):
            return _SMALL if word[:1].isalpha() else word
        start = word[:3].lower()
        if any(other[:3].lower() == start and same_stem(word, other) for other in others):
            return start
        return _NOUN if has_capital_nouns and n and word[0].isupper() else _OTHER

    return [symbol(n, word) for n, word in enumerate(words)]
