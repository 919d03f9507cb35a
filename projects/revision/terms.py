"""Rewrites a finished translation so that it keeps to a term, and changes nothing else."""

from collections.abc import Sequence
from dataclasses import replace

from redraft.engine.engine import Engine
from redraft.engine.translate.drafting import Drafting
from redraft.engine.wishes.find import Wishes
from redraft.formats.documents.chips import find_tags
from redraft.projects.checks.terms import broken_terms, live_terms
from redraft.projects.revision.declension import Gender
from redraft.projects.revision.exchanging import Exchanger
from redraft.projects.revision.german import GermanNouns
from redraft.store.records import Context, Term
from redraft.text.preparing.source import Source


def rewritten(
    engine: Engine,
    source: str,
    target: str,
    context: Context,
    term: Term,
    former: Sequence[str] = (),
    gender: Gender | None = None,
) -> str | None:
    """The translation with a term that it breaks put right, or None if that cannot be done.

    The term takes the place of its `former` translations, or else of the words that are aligned
    with its source. The words around it are made to agree, as in a draft. Corrections and the form
    of address are left out: a person has settled those. `gender` is that of a German term.
    """
    source_lang, lang = engine.model.languages
    system = engine.system(context.workspace)
    asked = live_terms(system.workspace)(source, source_lang)
    # A forbidden word gives way to the term that is preferred for its source.
    spans = {hit.span for hit in asked.wanted if hit.term.source == term.source}
    translator = system.translator(context)
    repairer = Drafting(Source(source, source_lang), translator).repairer
    wishes = tuple(wish for wish in repairer.wishes.words if wish.span in spans)
    if not wishes:
        return None
    repairer.wishes = Wishes(wishes)
    nouns = GermanNouns(engine, context.workspace, repairer, gender)
    exchanger = Exchanger(repairer, nouns, is_neural=translator.drafter is not None)

    text = target
    for phrase in [term.target] if term.forbidden else former:
        text = exchanger.exchange(text, replace(term, target=phrase, variants=()))
    if text == target:
        text = repairer.repair(target)
    before, after = (set(broken_terms(asked, each, lang)) for each in (target, text))
    is_mended = after <= before - {term} and find_tags(target, lang) == find_tags(text, lang)
    return text if is_mended else None
