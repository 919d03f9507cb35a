"""Glossary terms that a translation lacks, and forbidden ones that it has, in any form."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.language.morphology import morphology
from redraft.language.tags import matches
from redraft.memory.glossary import Glossary, TermHit
from redraft.memory.lock import Locked
from redraft.memory.sharing import Glossaries
from redraft.memory.workspace import Workspace
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import WORD
from redraft.store.records import Term
from redraft.store.shares import Shares
from redraft.store.store import Store
from redraft.text.preparing.source import Source
from redraft.text.preparing.terms import bare
from redraft.text.words.forms import is_unspaced


class Demands(NamedTuple):
    """What a glossary asks of one sentence's translation."""

    wanted: Sequence[TermHit] = ()
    forbidden: Sequence[Term] = ()


Terms = Callable[[str, str], Demands]  # Of a source text and its language.


def live_terms(workspace: Locked[Workspace], domain: str = "") -> Terms:
    """Of the glossary that a running engine holds."""

    def terms(text: str, lang: str) -> Demands:
        with workspace.reading() as memory:
            return demands(memory.glossary, text, lang, domain)

    return terms


def stored_glossary(store: Store, workspace: str, languages: tuple[str, str]) -> Glossary:
    """Quicker than starting an engine, which would read the post-edits too."""
    layers = {name: Glossary() for name in Shares(store.database).layers(workspace)}
    for name, glossary in layers.items():
        for term in store.iter_terms(name):
            if all(map(matches, (term.source_lang, term.target_lang), languages)):
                glossary.add(term)
    return Glossaries(list(layers.values()))


def demands(glossary: Glossary, text: str, lang: str, domain: str = "") -> Demands:
    if not glossary:
        return Demands()
    source = Source(text, lang)
    wanted = [hit for hit in glossary.hits(source, domain) if hit.is_required]
    return Demands(wanted, glossary.forbidden(source))


def broken_terms(asked: Demands, target: str, lang: str) -> list[Term]:
    """A term with none of its senses is given by the first. A forbidden word may be part of one."""
    folded, chunks = target.casefold(), {chunk.strip('.,;:!?()"„“”«»') for chunk in target.split()}
    suspects = [
        t for t in asked.forbidden if any(stem in folded for stem in _stems(t.target, lang))
    ]
    # Cutting the text into words is the greater part of the work, and most need none.
    forms = (_plain_forms(hit.term) for hit in asked.wanted)
    if not suspects and not any(map(chunks.isdisjoint, forms)):
        return []
    wording = Wording(target, lang)
    wanted = dict.fromkeys(term for hit in asked.wanted for term in hit.senses)
    found = {term: list(places(term, wording)) for term in wanted}

    def is_used(forbidden: Term) -> bool:
        holders = (term for term in wanted if _holds(term, forbidden))
        excused = {j for term in holders for place in found[term] for j in place}
        return not all(map(excused.issuperset, places(forbidden, wording)))

    words = set(wording.words)

    def is_there(term: Term) -> bool:
        if found[term] or not words.isdisjoint(_plain_forms(term)):
            return True
        phrases = () if term.untranslatable else (term.target, *term.variants)
        return any(wording.has(it, unbroken=any(map(is_unspaced, it))) for it in phrases)

    missing = dict.fromkeys(hit.term for hit in asked.wanted if not any(map(is_there, hit.senses)))
    return [*missing, *filter(is_used, suspects)]


def may_concern(term: Term, source: str, target: str) -> bool:
    """A quick test, which no segment that breaks the term fails."""
    if term.forbidden:
        return any(stem in target.casefold() for stem in _stems(term.target, term.target_lang))
    stems = (stem for it in (term.source, *term.synonyms) for stem in _stems(it, term.source_lang))
    return any(stem in source.casefold() for stem in stems)


def places(term: Term, wording: Wording) -> Iterator[list[int]]:
    """For each time that a text has a term's target or a variant, the positions of its words."""
    for listed in (term.target, *term.variants):
        phrase = listed if term.forbidden else bare(listed, wording.lang)
        if not any(map(is_unspaced, phrase)):
            found = wording.occurrences(
                phrase, verbatim=term.untranslatable, unbroken=term.forbidden
            )
            # To forbid the noun `Spiel` is not to forbid the verb `spielen`.
            is_noun = term.forbidden and language(wording.lang).capital_nouns and phrase.istitle()
            yield from (it for it in found if not (is_noun and wording.words[it[0]].islower()))
        elif (start := wording.text.find(phrase)) >= 0:  # Its words may be cut otherwise there.
            spans = enumerate(wording.spans)
            yield [j for j, span in spans if span[0] < start + len(phrase) and start < span[1]]


def _holds(term: Term, part: Term) -> bool:
    wordings = (Wording(phrase, term.target_lang) for phrase in (term.target, *term.variants))
    return any(any(places(part, wording)) for wording in wordings)


def _plain_forms(term: Term) -> Sequence[str]:
    """The dictionary has a few forms under a lemma of their own, as it has `Motors`."""
    if term.untranslatable or not term.target.isalpha():
        return [term.target]
    return [*morphology(term.target_lang).forms(term.target), term.target + "s"]


@lru_cache(maxsize=1 << 14)
def _stems(phrase: str, lang: str) -> tuple[str, ...]:
    """A text that has the phrase in any form has one of these in it."""
    words, first = morphology(lang), "".join(WORD.findall(phrase)[:1])
    if parts := words.separate(first.lower()):
        first = parts[1]
    forms = {form.casefold() for form in words.forms(first)} if first else {""}
    forms.update(filter(None, [words.clipped(first)]))
    if not words.lemmas(first):
        forms.add(first.casefold()[: max(len(first) - 2, 3)])
    return tuple(form for form in forms if not any(o in form for o in forms if o != form))


def term_fault(term: Term, asked: Demands) -> Fault:
    senses = next((hit.senses for hit in asked.wanted if hit.term == term), ())
    if len(targets := sorted({f"“{sense.target}”" for sense in senses})) > 1:
        message = f"The term {' or '.join(targets)} (for “{term.source}”) is missing."
        return Fault("terms", message, term.target)
    what = f"(for “{term.source}”) is missing"
    if term.forbidden or term.untranslatable:
        what = "is forbidden" if term.forbidden else "must stay as it is"
    return Fault("terms", f"The term “{term.target}” {what}.", term.target)
