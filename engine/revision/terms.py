"""Rewrites a finished translation so that it keeps to the glossary, and changes nothing else."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from redraft.engine.checks.terms import Demands, broken_terms, demands
from redraft.engine.engine import Engine
from redraft.engine.translate.drafting import Drafting
from redraft.engine.wishes.find import Wishes
from redraft.formats.documents.chips import find_tags
from redraft.store.records import Context, Term
from redraft.text.source import Source


def rewritten(
    engine: Engine,
    source: str,
    target: str,
    context: Context,
    terms: Collection[Term],
    former: Sequence[str] = (),
) -> str | None:
    """The translation with the `terms` that it breaks put right, or None if it cannot be done.

    The word that stands for a term gives way to it, and the words around it are made to agree, as
    in a draft. Corrections and the form of address are left out: a person has settled those.

    Args:
        former: What the terms' sources were translated as until now, if that is known.
    """
    source_lang, lang = engine.model.languages
    system = engine.replica.system(context.workspace)
    with system.workspace.reading() as workspace:
        asked = demands(workspace.glossary, source, source_lang)
    banned = [term for term in terms if term.forbidden]
    spans = {
        hit.span
        for hit in asked.wanted
        if hit.term in terms or any(term.source in ("", hit.term.source) for term in banned)
    }
    rejected = (*former, *(term.target for term in banned))
    repairer = Drafting(Source(source, source_lang), system.translator(context)).repairer
    wishes = (wish for wish in repairer.wishes.words if wish.is_term and wish.span in spans)
    repairer.wishes = Wishes(tuple(replace(wish, rejected=rejected) for wish in wishes))
    text = repairer.repair(target)
    return text if _is_mended(asked, target, text, terms, lang) else None


def _is_mended(asked: Demands, old: str, new: str, terms: Collection[Term], lang: str) -> bool:
    before, after = (set(broken_terms(asked, text, lang)) for text in (old, new))
    return after <= before - set(terms) and find_tags(old, lang) == find_tags(new, lang)
