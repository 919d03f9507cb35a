"""Rewrites a finished translation so that it keeps to a term, and changes nothing else."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from redraft.engine.engine import Engine
from redraft.engine.translate.drafting import Drafting
from redraft.engine.wishes.find import Wishes
from redraft.engine.wishes.nouns import gender_after
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.substitution import Substitution
from redraft.engine.wishes.wording import Wording
from redraft.formats.documents.chips import find_tags
from redraft.language.features import ANY, Features
from redraft.language.lexicon import lexicon
from redraft.projects.checks.terms import broken_terms, live_terms, places
from redraft.store.records import Context, Term
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_unspaced

_USES = 10  # So many post-edits with a noun are read for its gender.


def rewritten(
    engine: Engine,
    source: str,
    target: str,
    context: Context,
    term: Term,
    former: Sequence[str] = (),
) -> str | None:
    """The translation with a term that it breaks put right, or None if that cannot be done.

    The term takes the place of its `former` translations, or else of the words that are aligned
    with its source. The words around it are made to agree, as in a draft. Corrections and the form
    of address are left out: a person has settled those.
    """
    source_lang, lang = engine.model.languages
    system = engine.system(context.workspace)
    asked = live_terms(system.workspace, context.domain)(source, source_lang)
    # A forbidden word gives way to the term that is preferred for its source.
    spans = {hit.span for hit in asked.wanted if hit.term.source == term.source}
    translator = system.translator(context)
    repairer = Drafting(Source(source, source_lang), translator).repairer
    wishes = tuple(wish for wish in repairer.wishes.words if wish.span in spans)
    if not wishes:
        return None
    shown = _gender_shown(engine, context.workspace, wishes[0].target)
    if wishes[0].features == ANY:
        wishes = tuple(replace(wish, features=shown) for wish in wishes)
    repairer.wishes = Wishes(wishes)

    text = target
    for phrase in [term.target] if term.forbidden else former:
        text = _exchanged(text, replace(term, target=phrase, variants=()), repairer)
    if text == target:
        text = repairer.repair(target)
    before, after = (set(broken_terms(asked, each, lang)) for each in (target, text))
    is_mended = after <= before - {term} and find_tags(target, lang) == find_tags(text, lang)
    return text if is_mended else None


def _exchanged(text: str, old: Term, repairer: Repairer) -> str:
    """The wishes in place of each use of the old term. The last goes first, so positions hold."""
    wishes, lang = repairer.wishes.words, old.target_lang
    if any(map(is_unspaced, old.target)):  # Such languages do not inflect.
        return text.replace(old.target, wishes[0].target)
    old = replace(old, forbidden=True, untranslatable=False)  # In any form, but unbroken.
    for n, place in reversed(list(enumerate(places(old, Wording(text, lang))))):
        wording = Wording(text, lang)
        substitution = Substitution(
            wording, wishes[min(n, len(wishes) - 1)], place, repairer.judges
        )
        parts = wording.morphology.around(wording.words[place[0]], old.target) or ("", "")
        text = (substitution.in_compound(*parts) if any(parts) else substitution.made()) or text
    return text


def _gender_shown(engine: Engine, workspace: str, noun: str) -> Features:
    """By the words that the latest post-edits have before it. A plural's would say nothing."""
    lang = engine.model.target_lang
    if any("pl" in reading.features for reading in lexicon(lang).read_as(noun, "noun")):
        return ANY
    postedits, _ = engine.store.list_postedits(
        workspace, limit=_USES, query=noun, languages=engine.model.languages
    )
    pairs = (pair for it in postedits for pair in pairwise(Wording(it.target, lang).words))
    return gender_after((before.lower() for before, word in pairs if word == noun), lang)
