"""Which language a text is in, and whether that is the wrong one, by py3langid's model.

The model knows 140 languages. It is loaded on first use, which takes a second.
"""

import threading
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import inf, sqrt
from typing import Any

import regex

from redraft.language.tags import primary, same_language, script_of

# How much likelier another language must be, in nats for the root of the text's bytes.
_MARGIN = 3.5
_COPY_MARGIN = 2.0  # A copy of the source is suspect already.
_SHORT = 16  # Bytes. A shorter text, often a name, needs as much evidence as one of this length.
_NO_LANGUAGE = "zxx"  # The model's label for code and the like.
_SHORTEST_COPY = 3  # Words. Fewer may be a name or a loanword.
_CHUNK = 12  # Words of a file that are judged together.
_FEWEST = 3  # Words, below which a file is not judged.
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)*")
_CLAUSE = regex.compile(r"\p{Lo}{8}")  # Where there are no spaces to count words by.
_MARKUP = regex.compile(r"<[^<>]*+>|\{[^{}]*+\}")
_loading = threading.Lock()


def is_wrong_language(source: str, translation: str, languages: tuple[str, str]) -> bool:
    """Words of the source may be names or a title, and count only if there is little else."""
    words, own = _WORD.findall(translation), _own_words(source, translation)
    if len(own) > len(words) / 10:
        return _is_foreign(own, languages[1])
    is_prose = len(words) >= _SHORTEST_COPY and not all(word[0].isupper() for word in words)
    is_prose |= bool(_CLAUSE.search(translation))
    return (
        is_prose
        and not same_language(*languages)
        and _is_foreign(words, languages[1], _COPY_MARGIN)
    )


def are_wrong_language(pairs: Iterable[tuple[str, str]], lang: str) -> bool:
    """Whether most of the translations among some pairs are plainly not in `lang`."""
    words = [word for pair in pairs for word in _own_words(*pair)]
    starts = range(0, len(words) - _FEWEST + 1, _CHUNK)
    return sum(_is_foreign(words[n : n + _CHUNK], lang) for n in starts) > 2 * len(starts) / 3


def likeliest(text: str, langs: Sequence[str]) -> str:
    """The one of these languages that a text is in. The first, if the model knows none of them."""
    scores = dict(identifier().rank(" ".join(_WORD.findall(_MARKUP.sub(" ", text)))))
    return max(langs, key=lambda lang: scores.get(_label(lang), -inf))


def _own_words(source: str, translation: str) -> list[str]:
    given = set(_WORD.findall(source.casefold()))
    return [word for word in _WORD.findall(translation) if word.casefold() not in given]


def _is_foreign(words: list[str], lang: str, margin: float = _MARGIN) -> bool:
    """Never in a language that the model does not know, or in an unusual script for it."""
    if script_of(lang) not in (script_of(primary(lang)), "hant"):
        return False
    text = " ".join(words)
    scores = {label: score for label, score in identifier().rank(text) if label != _NO_LANGUAGE}
    own = scores.get(_label(lang))
    needed = margin * sqrt(max(len(text.encode()), _SHORT))
    return own is not None and max(scores.values()) - own > needed


@lru_cache(256)
def _label(lang: str) -> str:
    return next((label for label in identifier().labels if same_language(label, lang)), "")


def identifier() -> Any:
    """py3langid's. Call it ahead of need, to have it loaded."""
    with _loading:
        return _loaded()


@cache
def _loaded() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
