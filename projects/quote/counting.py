"""Counting a text's words and characters, as they are charged."""

import math
from dataclasses import dataclass
from typing import Self
from unicodedata import normalize

import regex

from redraft.formats.documents.chips import find_tags
from redraft.projects.checks.tagged import GAP, read_tags
from redraft.text.tokens.messages import find_syntax

_HAN_OR_KANA = r"[[\p{Han}\p{Hiragana}\p{Katakana}ーｰ]&&[\p{L}\p{N}]]"
_CHARGED_SINGLY = regex.compile(_HAN_OR_KANA, regex.VERSION1)
_OTHER_UNSPACED = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_WIDE_PUNCTUATION = regex.compile(r"[[\u3001-\u303f\uff01-\uff65]&&\p{P}]", regex.VERSION1)
_WORD = regex.compile(r"[\p{L}\p{N}]\S*+")
_BREAK = regex.compile(r"<x_* id=|<br\b|\\[nrt]")
_LETTERS_A_WORD = 6  # In Thai and its neighbours, which have no spaces to count by.


@dataclass(frozen=True, slots=True)
class Count:
    segments: int = 0
    words: int = 0
    characters: int = 0

    def __add__(self, other: Self) -> "Count":
        return Count(
            self.segments + other.segments,
            self.words + other.words,
            self.characters + other.characters,
        )


def count(text: str, lang: str) -> Count:
    """A word lies between spaces, but each Chinese or Japanese character is one by itself.

    Tags and placeholders count for nothing, and spaces are no characters.
    """
    text = normalize("NFC", text)
    parted = _BREAK.sub(r" \g<0>", text)  # A line break may be all that is between two words.
    for start, end, _ in reversed(find_syntax(parted) if "{" in text else []):
        parted = f"{parted[:start]} {parted[end:]}"
    prose = read_tags(parted, find_tags(text, lang)).prose.replace(GAP, "")
    spaced, singles = _CHARGED_SINGLY.subn(" ", _WIDE_PUNCTUATION.sub(" ", prose))
    spaced, letters = _OTHER_UNSPACED.subn(" ", spaced)
    words = len(_WORD.findall(spaced)) + singles + math.ceil(letters / _LETTERS_A_WORD)
    return Count(1, words, len("".join(prose.split())))
