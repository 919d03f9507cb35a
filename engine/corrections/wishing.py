"""Turns a correction into a wish, which says what is to be written and leaves its form open."""

from collections.abc import Sequence

from redraft.engine.corrections.fit import Fit, best_fitting, is_noun
from redraft.engine.corrections.phrases import Phrase
from redraft.engine.corrections.uses import Use, words_before
from redraft.engine.wishes.find import AS_PLURAL, Wish, is_plural
from redraft.grammar.rules import Span
from redraft.language.facts import language
from redraft.text.preparing.source import Source
from redraft.text.words.morphology import cased_like, morphology

_USES = 3  # The teachers whose articles may show a noun's gender.


def wish_for(
    span: Span, drafted: Phrase, teachers: Sequence[Use], source: Source, lang: str
) -> Wish:
    """For the words that the teachers chose, in place of the drafted ones."""
    (fit, text, guide), words = best_fitting(teachers, drafted, lang), morphology(lang)
    if len(guide.chosen.forms) > 1:
        target = text
    elif guide.chosen.is_apart:
        target = guide.chosen.lemmas[0]
    else:
        # A dictionary may take a plural for a word of its own, so a singular is the better name.
        name = next((use for use in (guide, *teachers) if not use.is_plural), guide).chosen.text
        name = cased_like(text[0], name) if name[1:].islower() else name
        target = words.base(name) if language(lang).capital_nouns else words.noun_base(name)
    plural = is_plural(source.forms[span[1] - 1], source.lang)
    # A plural may have been given a singular, as `instructions` is given `Anleitung`.
    is_lemma = bool(words.lemmas(text)) and target == text
    is_collective = guide.is_same_form and is_lemma and not text.endswith((*AS_PLURAL, "e"))
    # Only a singular's article tells its gender.
    singulars = [use for use in teachers if use.chosen.before.word and not use.is_plural]
    # An analogy cannot tell one ending of a noun's plural from another.
    is_open = fit is Fit.ANALOGY and plural != guide.is_plural
    is_taught = (
        fit >= Fit.BESIDE and not guide.chosen.is_apart and not (is_open and is_noun(drafted, lang))
    )
    return Wish(
        span,
        target,
        postedits=tuple(use.lesson.postedit.id for use in teachers),
        inflected=not guide.is_same_form,
        plural=plural and not is_collective,
        taught=text if is_taught else "",
        uses=tuple(f"{use.chosen.before.word} {use.chosen.text}" for use in singulars[:_USES]),
        kept_articles=_kept_articles(singulars, drafted, lang),
    )


def _kept_articles(teachers: Sequence[Use], drafted: Phrase, lang: str) -> frozenset[str]:
    """The words that could have agreed anew when the drafted noun was replaced, and did not."""
    pairs = words_before(teachers, drafted)
    agreeing = {(old, new) for old, new in pairs if morphology(lang).endings(old)}
    is_unanimous = all(old == new for old, new in agreeing)
    return frozenset(old for old, _ in agreeing if is_unanimous)
