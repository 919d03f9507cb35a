"""A glossary entry in model forms."""

from collections.abc import Sequence
from dataclasses import dataclass

from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.tokens.tags import hide_pairs
from redraft.text.tokens.token import Kind, Token
from redraft.text.tokens.tokenizer import tokenize
from redraft.text.words.case import Truecaser, is_capitalized
from redraft.text.words.forms import CONTINUES, JOINER, marked_forms

_STOP = JOINER + "."


@dataclass(frozen=True, slots=True)
class TermRule:
    """What to emit for a term at one place. Links count from the term's first token."""

    target: list[str]
    links: list[tuple[int, int]]


def bare(phrase: str, lang: str) -> str:
    """A term without its light verb, whose forms are a sentence's own: `削除` for `削除する`."""
    noun = phrase.removesuffix(language(lang).light_verb)
    return noun if len(noun) > 1 else phrase


class TermForms:
    """Index terms by `source`, and ask `at` wherever those forms occur in a sentence."""

    def __init__(self, source: str, target: str, source_lang: str, target_lang: str) -> None:
        source, target = bare(source, source_lang), bare(target, target_lang)
        self._term = Source(source.strip(), source_lang)
        self._keep = source.strip() == target.strip()
        self._lang = primary(target_lang)
        self.source: tuple[str, ...] = tuple(self._term.forms)

        target = target.strip()
        self._anchors = make_pair(self._term, target, target_lang, Truecaser()).anchors
        twinned = {index for _, index in self._anchors}
        tokens = [
            token._replace(kind=Kind.WORD, surface=" ".join(token.surface.split()) or "\ufffd")
            if token.kind >= Kind.NUMBER and index not in twinned
            else token
            for index, token in enumerate(hide_pairs(target, tokenize(target, target_lang))[0])
        ]
        self._target = marked_forms(tokens, self._lang)

    def at(self, sentence: Source, start: int, end: int) -> TermRule | None:
        """None if the match is only one of classes: `Windows 10` is not `Windows 11`."""
        found = sentence.tokens[start:end]
        for ours, theirs in zip(self._term.tokens, found, strict=False):
            if ours.kind >= Kind.NUMBER and ours.surface.casefold() != theirs.surface.casefold():
                return None
        if self._keep and not self._restores_capitals(found):
            return TermRule(sentence.copies[start:end], [(i, i) for i in range(len(found))])
        target = list(self._target)
        if self._is_capitalized_as_a_heading(target) and found[0].surface.islower():
            target[0] = target[0].lower()
        goes_on = end < len(sentence.tokens) and sentence.copies[end - 1] != _STOP
        if target[-1:] == [_STOP] and goes_on:  # The dot of an abbreviation.
            target[-1] += CONTINUES
        return TermRule(target, self._links(len(found)))

    def _restores_capitals(self, found: Sequence[Token]) -> bool:
        """`Server` is a German word too, but `server` is not."""
        is_lower = "".join(token.surface for token in found).islower()
        return is_lower and language(self._lang).capital_nouns and not self._term.text.islower()

    def _is_capitalized_as_a_heading(self, target: list[str]) -> bool:
        """Whether both sides have a capital only because glossaries are often written so."""
        return (
            not language(self._lang).capital_nouns
            and bool(target)
            and is_capitalized(self._term.tokens[0].surface)
            and is_capitalized(target[0])
            and target[0].casefold() not in self.source
            and not any(map(is_capitalized, target[1:]))
        )

    def _links(self, width: int) -> list[tuple[int, int]]:
        """Twins to each other, and all other words to each other. The source has `width` tokens."""
        twins = dict(self._anchors)
        protected = {i for i, token in enumerate(self._term.tokens) if token.kind >= Kind.NUMBER}
        rest = [i for i in range(width) if i not in protected]
        words = [j for j in range(len(self._target)) if j not in twins.values()]
        return sorted([*self._anchors, *((i, j) for i in rest for j in words)])
