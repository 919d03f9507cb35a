"""Translates a text piece by piece, for one workspace and context."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from redraft.engine.background import Background
from redraft.engine.draft import Drafter
from redraft.engine.draft_pieces import share_draft
from redraft.engine.model import Model
from redraft.engine.parameters import Floats
from redraft.engine.passage import Passage, Piece
from redraft.engine.pieces import cut
from redraft.engine.precedents import find_precedents
from redraft.engine.search import Search
from redraft.engine.sentence import Sentence
from redraft.engine.settings import Settings
from redraft.engine.translation import Span
from redraft.memory.segment import MAX_TOKENS, Segment
from redraft.memory.workspace import Workspace
from redraft.neural.precedent import Precedents
from redraft.store.records import Context
from redraft.text.languages import NO_SPACES, primary
from redraft.text.source import Source
from redraft.text.tokenizer import tokenize
from redraft.text.tokens import Kind

Observer = Callable[[Sentence, Piece], None]


@dataclass(frozen=True)
class Translator:
    model: Model
    settings: Settings
    tuned: Floats
    workspace: Workspace
    context: Context
    drafter: Drafter | None = None

    def translate(
        self,
        text: str,
        k: int,
        *,
        draft: str | None = None,
        search_confirmed: bool = False,
        observe: Observer | None = None,
    ) -> Passage:
        """`observe` is shown each searched piece."""
        with self.workspace.lock.reading():
            spans = cut(text, self.model.source_lang, lambda part: bool(self._confirmed(part)))
        warnings: dict[str, None] = {}
        jobs = self._share_draft(text, spans, draft or "", warnings)

        pieces = []
        for (start, end), given in jobs:
            part = text[start:end]
            with self.workspace.lock.reading():
                confirmed = self._confirmed(part)
            source = Source(part, self.model.source_lang)
            recalled = _recall(confirmed, part) if confirmed else None
            if not _needs_search(source) or (confirmed and not search_confirmed):
                pieces.append(Piece((start, end), recalled or part, None, confirmed))
                continue
            background = Background(source, self.model, self.settings)
            if self.drafter and not given:
                precedents = self._precedents(background)
                try:
                    given = self.drafter.draft(part, self.context.workspace, precedents)
                except Exception as error:  # Whatever went wrong there, the grammar can answer.
                    warnings[f"The neural model failed, so the grammar answered: {error}"] = None
            search = self.search(background, given)
            kbest = search.run(k)
            pieces.append(Piece((start, end), recalled or kbest.render(0).text, kbest, confirmed))
            if observe:
                observe(search.sentence, pieces[-1])
        return Passage(text, pieces, self._spaces(text, [span for span, _ in jobs]), list(warnings))

    def search(self, background: Background, draft: str | None = None) -> Search:
        """Ready to run, on the workspace as it is now."""
        with self.workspace.lock.reading():
            sentence = Sentence(
                background, self.model, self.workspace, self.context, self.settings, draft
            )
            return Search(sentence, self.tuned)

    def _precedents(self, background: Background) -> Precedents:
        if not self.settings.guidance:
            return Precedents()
        return find_precedents(background, self.model, self.workspace, self.context)

    def _confirmed(self, text: str) -> Segment | None:
        return self.workspace.exact.find(text, self.context) if self.settings.matches else None

    def _share_draft(
        self, text: str, spans: list[Span], draft: str, warnings: dict[str, None]
    ) -> list[tuple[Span, str]]:
        if not draft.strip():
            return [(span, "") for span in spans]
        jobs, (source_lang, target_lang) = [], self.model.languages
        for (start, end), given in share_draft(text, spans, draft, source_lang, target_lang):
            sides = tokenize(text[start:end], source_lang), tokenize(given, target_lang)
            if max(map(len, sides)) <= MAX_TOKENS:
                jobs.append(((start, end), given))
            else:
                warnings["Part of the draft was too long for its source, and was left out."] = None
                jobs += [(span, "") for span in spans if start <= span[0] < end]
        return jobs

    def _spaces(self, text: str, spans: Sequence[Span]) -> list[str]:
        """The source's own, except that some scripts put none between sentences and most do."""
        spaces = [text[a[1] : b[0]] for a, b in pairwise([(0, 0), *spans, (len(text), 0)])]
        unspaced = [primary(lang) in NO_SPACES for lang in self.model.languages]
        if unspaced[0] != unspaced[1]:
            theirs, ours = ("", " ") if unspaced[0] else (" ", "")
            spaces[1:-1] = [ours if space == theirs else space for space in spaces[1:-1]]
        return spaces


def _needs_search(source: Source) -> bool:
    """Punctuation, tags and placeholders alone stay as they are. Numbers may change format."""
    return len(source.tokens) <= MAX_TOKENS and any(
        token.kind in (Kind.WORD, Kind.NUMBER) for token in source.tokens
    )


def _recall(segment: Segment, text: str) -> str:
    """The confirmed target, in the outer whitespace of `text` if that differs from its source's."""
    if segment.postedit.source == text:
        return segment.postedit.target
    lead = text[: len(text) - len(text.lstrip())]
    return lead + segment.postedit.target.strip() + text[len(text.rstrip()) :]
