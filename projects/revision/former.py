"""What a term's source was translated as, before the glossary said otherwise."""

from collections import Counter
from collections.abc import Sequence

from redraft.engine.aligner import find_links
from redraft.engine.engine import Engine
from redraft.engine.wishes.wording import Wording
from redraft.projects.checks.terms import live_terms
from redraft.store.records import Term
from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source

_SAMPLE = 12  # Segments.


def guess_former(engine: Engine, term: Term, pairs: Sequence[tuple[str, str]]) -> str:
    """Of the phrases that are aligned with the term in some pairs, the one that most of them have.

    Empty if the term is forbidden, or if nothing is aligned with it.
    """
    model, workspace = engine.model, engine.system(term.workspace).workspace
    wordings, votes = [], Counter[str]()
    for text, target in () if term.forbidden else pairs[:_SAMPLE]:
        source, wording = Source(text, model.source_lang), Wording(target, model.target_lang)
        hits = live_terms(workspace, term.domain)(text, model.source_lang).wanted
        own = {i for hit in hits if hit.term == term for i in range(*hit.span)}
        forms = make_pair(source, target, model.target_lang, model.truecaser)
        with workspace.reading() as memory:
            links = find_links(forms, model.languages, memory)
        for each in links:  # A link that is known counts twice.
            votes.update(_phrases(wording, sorted({j for i, j in each if i in own})))
        wordings.append(wording)

    def fit(phrase: str) -> tuple[int, int]:
        return sum(any(wording.occurrences(phrase)) for wording in wordings), votes[phrase]

    return max(votes, key=fit, default="")


def _phrases(wording: Wording, positions: list[int]) -> list[str]:
    """The words as a glossary would list them: together if they stand so, or else each."""
    words, content = wording.morphology, list(filter(wording.is_content, positions))
    if len(content) > 1 and content[-1] - content[0] < len(positions):
        return [wording.text[wording.spans[content[0]][0] : wording.spans[content[-1]][1]]]
    return [words.base(wording.words[j]) for j in content]
