"""Rewrites a finished translation so that it keeps to a term, and changes nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from redraft.engine.checks.terms import broken_terms, live_terms, places
from redraft.engine.engine import Engine
from redraft.engine.revision.compounds import around, joined
from redraft.engine.translate.drafting import Drafting
from redraft.engine.wishes.find import Wish, Wishes
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.wording import Wording
from redraft.formats.documents.chips import find_tags
from redraft.store.records import Context, Term
from redraft.text.forms import is_unspaced
from redraft.text.languages import CAPITAL_NOUNS
from redraft.text.source import Source

_OWN_PLURAL = ("el", "en", "er", "s", "x")  # Such an ending does not tell a noun's number.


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
    system = engine.replica.system(context.workspace)
    asked = live_terms(system.workspace)(source, source_lang)
    # A forbidden word gives way to the term that is preferred for its source.
    spans = {hit.span for hit in asked.wanted if hit.term.source == term.source}
    repairer = Drafting(Source(source, source_lang), system.translator(context)).repairer
    wishes = tuple(wish for wish in repairer.wishes.words if wish.is_term and wish.span in spans)
    repairer.wishes = Wishes(wishes)

    def attempts() -> Iterator[str]:
        text = target
        for phrase in [term.target] if term.forbidden else former:
            text = _exchange(text, replace(term, target=phrase, variants=()), wishes, repairer)
        yield text
        yield repairer.repair(target)

    def is_mended(text: str) -> bool:
        before, after = (set(broken_terms(asked, each, lang)) for each in (target, text))
        return after <= before - {term} and find_tags(target, lang) == find_tags(text, lang)

    return next(filter(is_mended, attempts()), None) if wishes else None


def _exchange(text: str, old: Term, wishes: Sequence[Wish], repairer: Repairer) -> str:
    """Each use of the old term gives way, from the last to the first, so that positions hold."""
    if any(map(is_unspaced, old.target)):  # Such languages do not inflect.
        return text.replace(old.target, wishes[0].target)
    old = replace(old, forbidden=True, untranslatable=False)  # In any form, but unbroken.
    found = list(places(old, Wording(text, old.target_lang)))
    for n, place in reversed(list(enumerate(found))):
        wording, wish = Wording(text, old.target_lang), wishes[min(n, len(wishes) - 1)]
        if len(place) > 1:
            text = repairer.put(wording, wish, place)
        else:
            text = _exchange_word(wording, place[0], old.target, wish, repairer)
    return text


def _exchange_word(wording: Wording, j: int, old: str, wish: Wish, repairer: Repairer) -> str:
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
    text = repairer.put(alone, _in_number(wish, own, old, wording.lang), [j])
    if not before:
        return text
    result = Wording(text, wording.lang)
    spans = [(result.spans[it[0]][0], result.spans[it[-1]][1]) for it in result.places(wish)]
    if not spans:
        return wording.text
    first, last = min(spans, key=lambda span: abs(span[0] - start))
    return text[:first] + joined(before, text[first:last], "", words) + text[last:]


def _in_number(wish: Wish, written: str, lemma: str, lang: str) -> Wish:
    """The translator's singular or plural holds over the source's, where it can be told."""
    is_other_form = written.lower() != lemma.lower()
    may_be_a_case = lang in CAPITAL_NOUNS and written.endswith("s")
    if may_be_a_case or (not is_other_form and lemma.endswith(_OWN_PLURAL)):
        return wish
    return replace(wish, plural=is_other_form, inflected=is_other_form)
