"""Gathers what an LLM is told about a sentence, all of it from one workspace as it is now."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from rapidfuzz.distance import Levenshtein

from redraft.engine.translate.request import Request
from redraft.engine.wishes.find import Wish, Wishes
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.neural.llm.prompt import Example, Prompt, Wanted
from redraft.store.records import STYLE_GUIDE
from redraft.text.cutting.wrapping import unwrap
from redraft.text.preparing.source import Source

BEFORE = 2  # The segments before a sentence that are shown with it.

_EXAMPLES = 5
_SIMILAR = 0.3  # A pair of the bitext that is less similar teaches a model nothing.
# In characters. Ollama cuts a prompt that overfills its context, which is 4,096 tokens by default.
_LONGEST_EXAMPLE, _ALL_EXAMPLES = 1200, 3600
_MOST_WORDS = 40


def gather_prompt(
    source: Source, wishes: Wishes, request: Request, earlier: Sequence[Example]
) -> Prompt:
    """`earlier` are the sentences of the same text that have been translated."""
    with request.workspace.reading() as workspace:
        before = [*_segments_before(request, workspace), *earlier][-BEFORE:]
        before = [example for example in before if _size(example) <= _LONGEST_EXAMPLE]
        translated = [example for example in before if example.target]
        room = _ALL_EXAMPLES - sum(map(_size, before))
        found = dict.fromkeys(_similar(source, request, workspace))
        style_guide = workspace.preferences.get(STYLE_GUIDE, "")
    similar = []
    for example in found:
        if example not in translated and _size(example) <= min(room, _LONGEST_EXAMPLE):
            similar.append(example)
            room -= _size(example)
    wanted = (_wanted(wish, source) for wish in wishes.words)
    return Prompt(
        request.model.languages,
        unwrap(source.text, source.lang),
        style_guide,
        wishes.address,
        (*reversed(similar[:_EXAMPLES]), *translated),
        tuple(example.source for example in before if not example.target),
        tuple(islice(dict.fromkeys(wanted), _MOST_WORDS)),
        wishes.forbidden[:_MOST_WORDS],
    )


def _segments_before(request: Request, workspace: Workspace) -> Iterator[Example]:
    """Those that the caller names, or else the latest that were confirmed in the document."""
    context = request.context
    if request.before is None:
        latest = workspace.scopes.latest(context, BEFORE) if context.document else []
        yield from (Example(s.postedit.source, s.postedit.target) for s in latest)
    for text in (request.before or ())[-BEFORE:]:
        confirmed = workspace.exact.find(text, context)
        yield Example(text, confirmed.postedit.target if confirmed else "")


def _similar(source: Source, request: Request, workspace: Workspace) -> Iterator[Example]:
    """The nearest post-edits, and then the nearest pairs of the bitext."""
    model, words = request.model, Vocabulary(workspace.vocabulary).encode(source.forms)
    lessons = (match.lesson for match in workspace.near_matches(words, request.context))
    postedits = (lesson.postedit for lesson in lessons if not lesson.doubtful)
    known = Vocabulary(model.vocabulary).encode(source.forms)
    similarity = Levenshtein.normalized_similarity
    pairs = model.similar_pairs(known, _EXAMPLES)
    return chain(
        (Example(postedit.source, postedit.target) for postedit in postedits),
        (
            Example(*model.pair_texts(n))
            for n in pairs
            if similarity(model.pair_words(n)[0], known) >= _SIMILAR
        ),
    )


def _wanted(wish: Wish, source: Source) -> Wanted:
    start, end = source.spans[wish.span[0]][0], source.spans[wish.span[1] - 1][1]
    rejected = tuple(word for word in wish.rejected if word != wish.target)
    return Wanted(source.text[start:end], wish.target, rejected[:3])


def _size(example: Example) -> int:
    return len(example.source) + len(example.target)
