"""Trados's tags, which its plugin sends as words and then puts back by the word alignment."""

import re
from bisect import bisect_right
from itertools import count
from typing import Any

from redraft.engine.translate.translation import Translation
from redraft.text.tokens.tokenizer import Token, tokenize

_WORDS = r"\b(TAGPAIRSTART|TAGPAIREND|PLACEHOLDER)\d*\b"
_MARKER = re.compile(rf" ?{_WORDS} ?")  # The plugin adds a space on either side.
_TAG = r'<[gx] id="\d+"/?>|</g>'
# Closing and lone tags, then opening ones, with no space left between the words around them.
_SQUEEZED = re.compile(rf'(?<=[\w.,:;!?])(?={_TAG})(?></g>|<x id="\d+"/>)*+(?=(?>{_TAG})*+\w)')
_UNWANTED = re.compile(rf"(?:(?<! ) ++)?(?>(?:{_TAG}|{_WORDS}) *+)++")


def as_tags(text: str) -> str:
    """With the tags that an imported file would have, so that both serve each other."""
    numbers = count(1)

    def tag(marker: re.Match[str]) -> str:
        if marker[1] == "TAGPAIREND":
            return "</g>"
        return ('<x id="{}"/>' if marker[1] == "PLACEHOLDER" else '<g id="{}">').format(
            next(numbers)
        )

    tagged = _MARKER.sub(tag, text)
    return text if tagged == text else _SQUEEZED.sub(r"\g<0> ", tagged)


def describe(source: str, result: Translation, languages: tuple[str, str]) -> dict[str, Any]:
    """A translation without tags, and the words and links by which a plugin places them."""
    ours, theirs = _Words(source, languages[0]), _Words(result.text, languages[1])
    found = (
        (ours.index(link.source[0]), theirs.index(link.target[0])) for link in result.alignment
    )
    links = sorted({(i, j) for i, j in found if i is not None and j is not None})
    # memoQ's plugin fails on an answer without links, even if it is only `...`.
    links = links or [
        (i, i * len(theirs.pieces) // len(ours.pieces)) for i in range(len(ours.pieces))
    ]
    aligned: dict[int, list[int]] = {}
    for i, j in links:
        aligned.setdefault(i, []).append(j)
    return {
        "translation": theirs.text,
        "SegmentedSourceSentence": ours.pieces,
        "SegmentedTranslation": theirs.pieces,
        "SegmentedAlignmentSourceToTarget": aligned,
        "AlignmentString": " ".join(f"{i}-{j}" for i, j in links),
    }


class _Words:
    """A text without its tags, cut as SentencePiece would write it."""

    def __init__(self, tagged: str, lang: str) -> None:
        self._places: list[int | None] = []  # Of each tagged character, in `text`.
        self.text = ""
        for gap in _UNWANTED.finditer(tagged):
            self._keep(tagged[len(self._places) : gap.start()])
            self._places += [None] * len(gap[0])
            after = tagged[gap.end() : gap.end() + 1]
            is_spaced = " " in re.sub(_TAG, "", gap[0]) and after not in ",.)"
            parts_words = "/>" in gap[0] and after.isalnum() and self.text[-1:].isalnum()
            self.text += " " * bool(self.text and (is_spaced or parts_words))
        self._keep(tagged[len(self._places) :])
        self._tokens: list[Token] = tokenize(self.text, lang)
        pieces = [(token.space + token.surface).replace(" ", "▁") for token in self._tokens] or [""]
        self.pieces = ["▁" + pieces[0].removeprefix("▁"), *pieces[1:]]

    def index(self, offset: int) -> int | None:
        """Of the piece at an offset in the tagged text. None for a tag."""
        if offset >= len(self._places) or (place := self._places[offset]) is None:
            return None
        return max(bisect_right(self._tokens, place, key=lambda token: token.start) - 1, 0)

    def _keep(self, text: str) -> None:
        self._places += range(len(self.text), len(self.text) + len(text))
        self.text += text
