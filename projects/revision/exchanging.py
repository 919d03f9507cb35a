"""Puts a term in the place of each use of another, and makes the words around it agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Postfix

from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.projects.checks.terms import places
from redraft.projects.revision.compounds import around, joined
from redraft.projects.revision.german import GermanNouns
from redraft.store.records import Term
from redraft.text.words.forms import is_unspaced

_OWN_PLURAL = ("el", "en", "er", "s", "x")  # Such an ending does not tell a noun's number.


@dataclass(frozen=True)
class Exchanger:
    repairer: Repairer  # Its wishes are the term's, one for each time that the source has it.
    nouns: GermanNouns
    is_neural: bool  # Only such a judge knows better than the rules which case a noun is in.

    def exchange(self, text: str, old: Term) -> str:
        """From the last use to the first, so that the positions hold."""
        wishes, lang = self.repairer.wishes.words, old.target_lang
        if any(map(is_unspaced, old.target)):  # Such languages do not inflect.
            return text.replace(old.target, wishes[0].target)
        old = replace(old, forbidden=True, untranslatable=False)  # In any form, but unbroken.
        for n, place in reversed(list(enumerate(places(old, Wording(text, lang))))):
            wording, wish = Wording(text, lang), wishes[min(n, len(wishes) - 1)]
            if len(place) > 1:
                text = self.repairer.put(wording, wish, place)
            else:
                text = self._in_compound(wording, place[0], old.target, wish)
        return text

    def _in_compound(self, wording: Wording, j: int, old: str, wish: Wish) -> str:
        """The word at position `j` may have other parts than the old term, and those stay."""
        text, words, (start, end) = wording.text, wording.morphology, wording.spans[j]
        before, own, after = around(wording.words[j], old, words)
        if not after and words.compounds and wording.is_hyphen(j + 1):
            after, end = "-", end + 1
        if after:  # Nothing agrees with a modifier.
            return text[:start] + joined(before, wish.target, after, words) + text[end:]
        while words.compounds and wording.is_hyphen(j - 1):
            j -= 2
        # The head is exchanged as a word of its own, and then gets its modifiers back.
        before, start = text[wording.spans[j][0] : start] + before, wording.spans[j][0]
        own = own.capitalize() if before and old[0].isupper() else own
        alone = Wording(text[:start] + own + text[end:], wording.lang)
        text = self._word(alone, j, old, _in_number(wish, own, old, wording.lang))
        if not before:
            return text
        result = Wording(text, wording.lang)
        spans = [(result.spans[it[0]][0], result.spans[it[-1]][1]) for it in result.places(wish)]
        if not spans:
            return wording.text
        first, last = min(spans, key=lambda span: abs(span[0] - start))
        return text[:first] + joined(before, text[first:last], "", words) + text[last:]

    def _word(self, wording: Wording, j: int, old: str, wish: Wish) -> str:
        """The models' wording may reach further than the rules', but must not go against them."""
        ruled = self.nouns.exchange(wording, j, old, wish) if wording.lang == "de" else []
        if ruled and not self.is_neural:
            return ruled[0]
        judged = self.repairer.put(wording, wish, [j])
        return judged if not ruled or _follows(judged, ruled, wording.text) else ruled[0]


def _follows(judged: str, ruled: Sequence[str], old: str) -> bool:
    """Whether a text has all the changes that one of the ruled ones has made to the old."""
    ends = ((each, len(each) - Postfix.similarity(each, old)) for each in ruled)
    return any(
        judged[:end] == each[:end] and judged[end:].split()[:1] == each[end:].split()[:1]
        for each, end in ends
    )


def _in_number(wish: Wish, written: str, lemma: str, lang: str) -> Wish:
    """The translator's singular or plural holds over the source's, where it can be told."""
    is_other_form = written.lower() != lemma.lower()
    may_be_a_case = language(lang).capital_nouns and written.endswith("s")
    if may_be_a_case or (not is_other_form and lemma.endswith(_OWN_PLURAL)):
        return wish
    return replace(wish, plural=is_other_form, inflected=is_other_form)
