"""Turns a correction into a wish, which says what is to be written and leaves its form open."""

from collections.abc import Sequence
from itertools import islice

from redraft.engine.corrections.fit import Fit, best_fitting, is_noun
from redraft.engine.corrections.phrases import Phrase
from redraft.engine.corrections.uses import Use
from redraft.engine.wishes.find import Wish, is_plural
from redraft.engine.wishes.nouns import gender_after
from redraft.grammar.rules import Span
from redraft.language.facts import language
from redraft.language.features import NUMBER
from redraft.language.lexicon import lexicon, likeliest
from redraft.language.morphology import cased_like, morphology
from redraft.text.preparing.source import Source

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
    # Only a singular's article tells its gender.
    singulars = (use.chosen.before.word for use in teachers if not use.is_plural)
    known = gender_after(islice(singulars, _USES), lang)
    # An analogy cannot tell one ending of a noun's plural from another.
    is_open = fit is Fit.ANALOGY and plural != guide.is_plural
    is_taught = (
        fit >= Fit.BESIDE and not guide.chosen.is_apart and not (is_open and is_noun(drafted, lang))
    )
    # A plural may have been given a singular, as `instructions` is given `Anleitung`.
    numbers = {
        it.features & NUMBER for it in likeliest(lexicon(lang).read_as(guide.chosen.text, "noun"))
    }
    is_meant = guide.lesson.deliberate and (frozenset(["pl"]) in numbers) != plural
    if guide.is_same_form and len(numbers) == 1 and (is_taught or is_meant):
        known = known.taking(*numbers, NUMBER)
    return Wish(
        span,
        target,
        postedits=tuple(use.lesson.postedit.id for use in teachers),
        inflected=not guide.is_same_form,
        plural=plural,
        features=known,
        taught=text if is_taught else "",
    )
