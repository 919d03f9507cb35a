"""What a post-edit says of the form that its words need in another sentence.

Most broken edits come from the right word in the wrong form, or as the wrong part of speech. A
lexicon lists what a word may be, and the evidence for what it was is where the translator put it.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from redraft.engine.corrections.phrases import Phrase, lemma
from redraft.engine.corrections.uses import Use
from redraft.language.facts import language
from redraft.language.lexicon import lexicon
from redraft.language.morphology import cased_like, morphology
from redraft.text.words.forms import is_content_word

_ENDING = 3  # The most letters that are carried over by analogy.


class Fit(IntEnum):
    """From the least evidence to the most."""

    NONE = auto()  # The words may not be able to stand in the draft at all.
    LOOSE = auto()  # They are the same kind of word as the draft's. A judge must find their form.
    BESIDE = auto()  # They are a noun, and followed the same word as the draft's does.
    ANALOGY = auto()  # They replaced another form of the draft's words, whose ending they can take.
    TWIN = auto()  # They replaced the very words of the draft.
    SNUG = auto()  # They did so between the same two words.


class Fitting(NamedTuple):
    fit: Fit
    text: str  # The post-edit's words, in the form for the draft as far as that is known.
    guide: Use  # That post-edit's use of them.


def best_fitting(teachers: Sequence[Use], ours: Phrase, lang: str) -> Fitting:
    """Of uses that chose the same words, for a draft that has `ours` for their source phrase."""
    found = [Fitting(*_fit(use, ours, lang), use) for use in teachers]
    votes = Counter(each.text for each in found if each.fit >= Fit.ANALOGY)

    def borne_out(each: Fitting) -> Fitting:
        """One post-edit that also made a noun plural, or a phrase longer, may have had a reason."""
        guide, is_repeated = each.guide, votes[each.text] > 1
        is_one_word = guide.span[1] - guide.span[0] == 1
        is_compound = (
            not is_one_word and len(guide.chosen.forms) == 1 and morphology(lang).compounds
        )
        is_meant = guide.lesson.deliberate and (is_one_word or guide.is_in_place)
        is_meant |= is_compound and guide.is_firm and is_noun(guide.chosen, lang)
        if _content(guide.chosen, lang) != _content(ours, lang) and not (is_meant or is_repeated):
            return each._replace(fit=Fit.NONE)
        # A compound of the draft's word says more than the source does, for the sake of its place.
        is_fuller = guide.chosen.lemmas != ours.lemmas and morphology(lang).contains(
            each.text, ours.text
        )
        if is_fuller and not (is_repeated or guide.lesson.edits == 1 or each.fit is Fit.SNUG):
            return each._replace(fit=Fit.NONE)
        theirs, drafted = has_ending(each.text, lang), has_ending(ours.text, lang)
        # A plural need not show in the draft's word, but if it does, it must in the new one.
        is_doubted = theirs != drafted and not (theirs and guide.is_plural)
        is_doubted &= guide.chosen.lemmas != ours.lemmas
        is_swap = each.fit is Fit.TWIN and len(guide.chosen.forms) == len(ours.forms) == 1
        is_proven = not is_doubted and (is_repeated or is_meant or is_swap or each.fit is Fit.SNUG)
        return each if is_proven else each._replace(fit=min(each.fit, Fit.LOOSE))

    ranked = map(borne_out, found)
    return max(ranked, key=lambda each: (each.fit, votes[each.text], each.guide.is_same_form))


def is_noun(phrase: Phrase, lang: str) -> bool:
    """By a capital where nouns have one, or else by a determiner before it or by the lexicon."""
    words, first = lexicon(lang), phrase.text.split()[0]
    if language(lang).capital_nouns and (phrase.span[0] or len(phrase.forms) > 1):
        return phrase.forms[-1][0].isupper()
    if language(lang).capital_nouns:
        return first[0].isupper() and not words.is_verb(first.lower()) and not phrase.is_apart
    return words.is_determiner(phrase.before.word) or not _is_verb(first, lang)


def _is_verb(word: str, lang: str) -> bool:
    """Whether it is likely a verb's form, and less likely a noun."""
    words, word = lexicon(lang), word.lower()
    is_plain_noun = "noun" in words.likeliest_parts(word) and not words.is_infinitive(word)
    return words.is_verb(word) and not is_plain_noun


def has_ending(text: str, lang: str) -> bool:
    """Whether any of its words is another form than a dictionary would list."""
    words = (word.rpartition("-")[2] for word in text.split() if is_content_word(word, lang))
    base = morphology(lang).noun_base
    return any(base(word) != word or len(lemma(word, lang)) < len(word) for word in words if word)


def _fit(use: Use, ours: Phrase, lang: str) -> tuple[Fit, str]:
    text, old = _cased(use, ours, lang), use.drafted
    if use.chosen.after.word == "-" != ours.after.word:
        return Fit.NONE, text  # The first part of a compound may have a form of its own.
    is_rejected = old is not None and old.is_form_of(ours, lang)
    if old and is_rejected and use.is_in_place and _same_case(old, ours, lang):
        is_snug = use.chosen.frame == old.frame == ours.frame
        if (
            not is_snug
            and use.chosen.lemmas != old.lemmas
            and len({_kind(each, lang) for each in (old, ours, use.chosen)}) > 1
        ):
            # A heading or a label can turn a verb into a noun, as no clause can.
            return Fit.NONE, text
        if old.text.lower() != ours.text.lower():
            if form := _by_analogy(old.text.lower(), text, ours.text.lower(), lang):
                return Fit.ANALOGY, form
        elif use.is_same_form:
            return Fit.SNUG if is_snug else Fit.TWIN, text

    are_nouns = is_noun(ours, lang)
    if are_nouns != is_noun(use.chosen, lang):
        return Fit.NONE, text
    # Verbs and adjectives both have many forms, but their lemmas end differently.
    is_alike = are_nouns or is_rejected or use.chosen.lemmas[-1][-1] == ours.lemmas[-1][-1]
    if use.lesson.deliberate and use.is_change:
        is_sound = is_alike  # The translator changed little else, so the words owe nothing to that.
    else:
        is_told = language(lang).capital_nouns or (
            are_nouns and lexicon(lang).is_determiner(use.chosen.before.word)
        )
        is_sound = use.is_firm and is_alike and (is_told or (is_rejected and use.is_in_place))
    if not is_sound:
        return Fit.NONE, text
    is_beside = use.is_same_form and use.chosen.before.word == ours.before.word
    return Fit.BESIDE if are_nouns and is_beside else Fit.LOOSE, text


def _kind(phrase: Phrase, lang: str) -> tuple[bool, bool]:
    """Whether it is a noun, and whether it holds an infinitive."""
    if is_noun(phrase, lang):
        return True, False
    # Where nouns have capitals, infinitives also serve as plurals and as commands.
    is_bare = not language(lang).capital_nouns and any(
        lexicon(lang).is_infinitive(word) for word in phrase.text.lower().split()
    )
    return False, is_bare


def _content(phrase: Phrase, lang: str) -> int:
    return sum(is_content_word(form, lang) for form in phrase.forms)


def _same_case(one: Phrase, other: Phrase, lang: str) -> bool:
    """A capital tells a noun from a verb in some languages, but not at the start of a sentence."""
    if not language(lang).capital_nouns:
        return True
    is_start = one.span[0] == 0, other.span[0] == 0
    return all(is_start) or (
        one.text[0].isupper() == other.text[0].isupper()
        and (not any(is_start) or is_noun(one, lang) == is_noun(other, lang))
    )


def _by_analogy(old: str, new: str, ours: str, lang: str) -> str:
    """The form that is to `new` as `ours` is to `old`, if the dictionary has such a word."""
    stem = Prefix.similarity(old, ours)
    theirs, ending = old[stem:], ours[stem:]
    if " " in new or max(len(theirs), len(ending)) > _ENDING or not new.endswith(theirs):
        return ""
    form = new.removesuffix(theirs) + ending
    return form if form in morphology(lang).forms(new) else ""


def _cased(use: Use, ours: Phrase, lang: str) -> str:
    """The chosen words follow the draft's capital, unless they have one of their own."""
    text, old = use.chosen.text, use.drafted
    is_own = text[0].isupper() and old is not None and old.text[0].islower()
    is_new_form = use.chosen.lemmas == ours.lemmas
    if use.chosen.span[0] and (language(lang).capital_nouns or is_own or is_new_form):
        return text
    has_acronym = text[:2].isupper() or ours.text[:2].isupper()
    return text if has_acronym else cased_like(ours.text[0], text)
