"""Rough notions of content word and stem, good enough to tell a new term from a new ending."""

from rapidfuzz.distance import Prefix

from redraft.text.forms import is_unspaced, split_form
from redraft.text.languages import CLOSED_CLASS, primary
from redraft.text.word_caches import word_cache


@word_cache
def is_content_word(form: str, lang: str) -> bool:
    word = split_form(form)[1].lower()
    if not word[:1].isalpha() or word in CLOSED_CLASS.get(primary(lang), ()):
        return False
    # Without a list of function words, length is all there is to go by.
    return len(word) >= (2 if is_unspaced(word[0]) or primary(lang) in CLOSED_CLASS else 3)


@word_cache
def same_stem(one: str, other: str) -> bool:
    """Whether two forms differ by no more than an ending."""
    one, other = split_form(one)[1].lower(), split_form(other)[1].lower()
    shared = Prefix.similarity(one, other)
    return one == other or shared >= max(
        3, min(len(one), len(other)) - 1, max(len(one), len(other)) - 2
    )


def same_kind(one: str, other: str) -> bool:
    """Whether both begin with a capital or neither does. In German, that tells nouns apart."""
    return one[:1].isupper() == other[:1].isupper()
