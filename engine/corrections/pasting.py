"""Puts chosen words into a draft with no judge, where the post-edits show that they will agree.

A masked language model often mistakes the gender of a house term. The translators never do.
"""

from collections.abc import Sequence
from unicodedata import normalize

from rapidfuzz.distance import Postfix

from redraft.engine.corrections.fit import Fit, is_noun
from redraft.engine.corrections.proposals import Proposal
from redraft.engine.corrections.uses import words_before
from redraft.engine.wishes.lattice import Slot, filled, is_wrongly_elided
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.text.words.morphology import cased_like, morphology

_CASES = 6  # With so many forms, the endings of a noun tell its declension.
_SAME_ENDINGS = 0.6  # The share that two nouns of one declension have in common.


def paste(wording: Wording, place: Sequence[int], proposal: Proposal) -> str:
    """The text with the chosen words at some positions. Empty if they might not agree there."""
    (fit, new, guide), first, last = proposal.fitting, place[0], place[-1]
    if fit < Fit.BESIDE or guide.chosen.is_apart or proposal.drafted.is_apart:
        return ""
    start, end = wording.spans[first][0], wording.spans[last][1]
    new = (
        cased_like(wording.words[first], new) if first in wording.starts and new.islower() else new
    )
    text = filled(wording.text, Slot(start, end, {}), new)
    if not is_noun(proposal.drafted, wording.lang) or fit is Fit.SNUG:
        return text

    alike = [use for use in proposal.teachers if use.chosen.text.lower() == new.lower()]
    before, after = (
        wording.words[j].lower() if wording.is_word(j) else "" for j in (first - 1, last + 1)
    )
    is_same_gender = _is_same_gender(proposal, wording.lang)
    is_seen_after = any(use.chosen.after.word == after for use in alike)
    if _may_agree(wording, last + 1) and not (is_same_gender or is_seen_after):
        return ""
    if not is_same_gender and wording.is_content(first - 1) and _may_agree(wording, first - 2):
        return ""
    if not before or any(use.chosen.before.word == before for use in alike):
        return text
    if article := min(
        (a for old, a in _articles(proposal, wording.lang) if old == before), default=""
    ):
        return filled(
            text, Slot(*wording.spans[first - 1], {}), cased_like(wording.words[first - 1], article)
        )
    # An article may also change with the first sound of its noun.
    is_same_sound = _starts_with_vowel(new) == _starts_with_vowel(wording.words[first])
    is_sound = is_same_gender and (is_same_sound or not _is_elidable(wording, first - 1))
    return text if is_sound and not is_wrongly_elided(text, wording.spans[first - 1][0]) else ""


def _is_same_gender(proposal: Proposal, lang: str) -> bool:
    """By an article that a translator left as it was, or else by how the two nouns end."""
    if articles := _articles(proposal, lang):
        return all(old == new for old, new in articles)
    old, new = proposal.drafted.lemmas[0], proposal.chosen.lemmas[0]
    ours, theirs = _endings(old, lang), _endings(new, lang)
    if min(len(ours), len(theirs)) >= _CASES:
        return len(ours & theirs) >= _SAME_ENDINGS * len(ours | theirs)
    return Postfix.similarity(old, new) >= 3


def _endings(lemma: str, lang: str) -> set[str]:
    forms = morphology(lang).forms(lemma)
    stem = min(map(len, forms))
    return {form[stem:] for form in forms}


def keeps_wrong_article(edited: Wording, j: int, proposal: Proposal) -> bool:
    """Whether the word before position `j` has stayed, though the new noun has another gender."""
    before = proposal.drafted.before.word
    is_kept = _may_agree(edited, j - 1) and edited.words[j - 1].lower() == before
    is_seen = any(use.chosen.before.word == before for use in proposal.teachers)
    return (
        is_kept and not is_seen and any(old != new for old, new in _articles(proposal, edited.lang))
    )


def _articles(proposal: Proposal, lang: str) -> set[tuple[str, str]]:
    """The words that stood before the drafted noun in post-edits, and what became of each."""
    pairs = words_before(proposal.teachers, proposal.drafted)
    return {
        (old, new)
        for old, new in pairs
        if morphology(lang).endings(old) and new[:1].isalpha() and abs(len(old) - len(new)) <= 2
    }


def _may_agree(wording: Wording, j: int) -> bool:
    return wording.is_word(j) and bool(wording.morphology.endings(wording.words[j]))


def _is_elidable(wording: Wording, j: int) -> bool:
    return language(wording.lang).elision and (_may_agree(wording, j) or not wording.is_content(j))


def _starts_with_vowel(word: str) -> bool:
    return normalize("NFD", word.lower())[0] in "aeiouh"
