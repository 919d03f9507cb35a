"""The terms to suggest for a project, in each of its languages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from redraft.engine import Context
from redraft.projects.actor import OpenDocument, OpenProject
from redraft.projects.places import by_languages
from redraft.projects.terminology.candidates import Candidate, Key, find_candidates, termhood
from redraft.projects.terminology.renderings import Rendering, find_renderings
from redraft.text.pacing import checkpoint
from redraft.text.preparing.source import Source

_LISTED = 50  # For each language: so many inconsistent terms, and so many others.
_RIVALS, _RIVAL_SHARE = 4, 0.15  # A translation that is rarer is likelier a slip of the aligner.


@dataclass
class SuggestedTerm:
    source: str
    source_lang: str
    target_lang: str
    uses: int  # In the project's segments, without their repetitions.
    example: str
    translations: list[Rendering]  # The memory's, commonest first. Several are an inconsistency.
    machine: str  # The engine's translation, if the memory has none.


def suggest_terms(project: OpenProject) -> list[SuggestedTerm]:
    """Those that the glossary lacks. The inconsistent come first, and then the likeliest."""
    return [term for group in by_languages(project.documents()) for term in _suggest(group)]


def _suggest(documents: Sequence[OpenDocument]) -> Iterator[SuggestedTerm]:
    first = documents[0]
    sources = (it.source for opened in documents for it in opened.segments())
    candidates = find_candidates(sources, first.document.source_lang)
    workspace = first.engine.system(first.document.workspace).workspace
    renderings = find_renderings(workspace, candidates, first.languages)
    remembered = {key: sum(it.uses for it in renderings.get(key, ())) for key in candidates}
    ranked = sorted(candidates, key=lambda key: -termhood(key, candidates[key], remembered[key]))
    lists: dict[bool, list[tuple[Key, list[Rendering]]]] = {True: [], False: []}
    for key in ranked:
        usual = [it for it in renderings.get(key, ()) if it.uses >= _RIVAL_SHARE * remembered[key]]
        listed, recurs = lists[len(usual) > 1], max(candidates[key].uses, remembered[key]) > 1
        if recurs and len(listed) < _LISTED and not _is_known(candidates[key].text, first):
            listed.append((key, usual[:_RIVALS]))
    for key, translations in (*lists[True], *lists[False]):
        checkpoint()
        yield _term(candidates[key], translations, first)


def _is_known(text: str, opened: OpenDocument) -> bool:
    source = Source(text, opened.document.source_lang)
    with opened.engine.system(opened.document.workspace).workspace.reading() as memory:
        return any(hit.span == (0, len(source.forms)) for hit in memory.glossary.hits(source))


def _term(candidate: Candidate, usual: list[Rendering], opened: OpenDocument) -> SuggestedTerm:
    text, machine = candidate.text, ""
    if not usual:
        context = Context(opened.document.workspace, domain=opened.document.domain)
        made = opened.engine.translate(text, context, ask_llm=False, will_learn=False)
        is_sound = not (made.warnings or made.findings) and made.text.casefold() != text.casefold()
        machine = made.text if is_sound else ""
    return SuggestedTerm(text, *opened.languages, candidate.uses, candidate.example, usual, machine)
