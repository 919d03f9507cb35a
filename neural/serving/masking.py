"""Stand-ins for what a model must copy and cannot be trusted to.

`Mail {name} in São Paulo` goes in as `Mail X1 in X2 Paulo`: models copy such codes, and place them
as they would a name. Paired tags are left out, as they are for the grammar, since the engine puts
them back along the word alignment. A sentence in capitals goes in in small letters, or the model
would garble it, and a title in sentence case, or the model would leave it in English.
"""

import re
import unicodedata
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass

import regex

from redraft.language.morphology import morphology
from redraft.text.preparing.source import Source
from redraft.text.tokens.escapes import spelled
from redraft.text.tokens.tokenizer import Kind
from redraft.text.words.case import is_capitalized, is_title
from redraft.text.words.forms import CLASS_FORM

_PROTECTED = CLASS_FORM.keys() - {Kind.NUMBER}  # A number's value decides the words around it.
_STAND_IN = regex.compile(r"X\d+")
_COMPOUND = regex.compile(r"(X\d+)-(?=\p{L})")
_LOOSE_STOP = regex.compile(r"(?<=X\d+) (?=[.,](?: |$))")
_SPACED_STAND_IN = regex.compile(r"( ?)(X\d+)( (?!X\d)|)")
_INVISIBLE = re.compile(r"[\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}]")
# What may begin an escape, an access key, or the mark that closes a pair.
_MAY_BE_MARKUP = re.compile(r"[&\\*_~]|''|</|\[/|\][(\[]")
_FINAL_STOP = regex.compile(r"[.!?:…]?$")


@dataclass(slots=True)
class _Original:
    text: str
    # Whether it touched a word, from which its stand-in had to be set apart.
    joined_left: bool = False
    joined_right: bool = False
    stands_alone: bool = False  # `{0} files` must not become a compound, as `MP3 files` may.


class Masked:
    def __init__(self, text: str, lang: str, knows: Callable[[str], bool]) -> None:
        self._originals: dict[str, _Original] = {}
        source = Source.of(text, lang)
        # One word in capitals may be an acronym.
        self.shouts = source.all_capitals and len(source.shouted) > 1
        lowered = range(len(source.tokens)) if self.shouts else _title_words(source)
        parts = [""]
        previous: _Original | None = None
        for index, token in enumerate(source.tokens):
            word, space = _visible(spelled(token.surface)), bool(token.space)
            protected = token.kind in _PROTECTED or _STAND_IN.search(word)
            word = word.lower() if index in lowered else word
            if not protected and all(map(knows, "".join(word.split()))):
                if previous and not space and word[:1].isalnum():
                    previous.joined_right = space = True
                parts.append(" " * space + word)
                previous = None
            elif previous and not space:
                previous.text += token.surface
            else:
                stand_in = f"X{len(self._originals) + 1}"
                joined = not space and parts[-1][-1:].isalnum()
                previous = self._originals[stand_in] = _Original(token.surface, joined)
                is_value = token.kind in (Kind.PLACEHOLDER, Kind.ADDRESS)
                previous.stands_alone = is_value and not source.bare.startswith("-", token.end)
                parts.append(" " * (space or joined) + stand_in)
        self.text = "".join(parts).strip()

    def unmask(self, translation: str) -> str:
        """Puts each original back exactly once. One whose stand-in was dropped goes last."""
        translation = translation.upper() if self.shouts else translation
        left = dict(self._originals)
        written = set(_STAND_IN.findall(translation))
        if lost := [stand_in for stand_in in left if stand_in not in written]:
            translation = _FINAL_STOP.sub(lambda m: f" {' '.join(lost)}{m[0]}", translation, 1)

        def set_apart(match: regex.Match[str]) -> str:
            return f"{match[1]} " if match[1] in left and left[match[1]].stands_alone else match[0]

        translation = _LOOSE_STOP.sub("", _COMPOUND.sub(set_apart, translation))

        def restore(match: regex.Match[str]) -> str:
            before, stand_in, after = match.groups()
            if (original := left.pop(stand_in, None)) is None:
                return after
            before, after = before * (not original.joined_left), after * (not original.joined_right)
            return before + original.text + after

        return _SPACED_STAND_IN.sub(restore, translation).strip()

    def unmask_rest(self, begun: str, rest: str) -> str:
        """The same for the end of a translation, whose start is given with its stand-ins."""
        unwritten = copy(self)
        written = set(_STAND_IN.findall(begun))
        unwritten._originals = {k: v for k, v in self._originals.items() if k not in written}
        return " " * rest.startswith(" ") + unwritten.unmask(rest)

    def mask_target(self, target: str, lang: str) -> str:
        """A reference as the model should write it, with this source's stand-ins."""
        text = target
        if _MAY_BE_MARKUP.search(target) or not unicodedata.is_normalized("NFC", target):
            text = "".join(
                it.space + (it.surface if it.kind in _PROTECTED else spelled(it.surface))
                for it in Source(target, lang).tokens
            )
        waiting: dict[str, list[str]] = {}
        for stand_in, original in self._originals.items():
            if original.text in text:
                waiting.setdefault(original.text, []).append(stand_in)

        def replace(match: re.Match[str]) -> str:
            if not waiting[match[0]]:
                return match[0]
            start, end = match.span()
            before, after = text[start - 1 : start].isalnum(), text[end : end + 1].isalnum()
            return " " * before + waiting[match[0]].pop(0) + " " * after

        if waiting:
            longest_first = sorted(waiting, key=len, reverse=True)
            text = re.sub("|".join(map(re.escape, longest_first)), replace, text)
        return " ".join(_visible(text).split())


def _title_words(source: Source) -> set[int]:
    """The words of a title whose capitals can go: none if the dictionary takes one for a name."""
    if not is_title(source.tokens, source.lang):
        return set()
    words = {i: token.surface for i, token in enumerate(source.tokens) if token.kind is Kind.WORD}
    capitalized = [i for i, word in words.items() if is_capitalized(word) and word != "I"]
    if len(capitalized) < 2:
        return set()
    first, *rest = capitalized
    lemmas = morphology(source.lang).lemmas
    is_common = any(map(str.islower, lemmas(words[first])))
    is_common &= all("".join(lemmas(words[i])[:1]).islower() for i in rest)
    return set(rest) if is_common else set()


def _visible(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def has_words(masked: str) -> bool:
    return any(map(str.isalpha, _STAND_IN.sub("", masked)))
