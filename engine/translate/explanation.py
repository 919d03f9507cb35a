"""Shows which rules made a translation, and which post-edits taught them."""

from collections.abc import Iterable, Sequence

from redraft.engine.model.folder import Model
from redraft.engine.translate.passage import Passage, Piece
from redraft.engine.translate.sentence import Sentence
from redraft.engine.translate.translation import AppliedRule, Link, Span
from redraft.grammar.rules import Rule, Site, named
from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace
from redraft.text.source import Source


class Explainer:
    """Pass `observe` to the translator, then call `explain` with what it returns."""

    def __init__(self, model: Model, workspace: Locked[Workspace]) -> None:
        self._model, self._workspace = model, workspace
        self._rules: dict[Span, list[tuple[Site, list[int], AppliedRule]]] = {}

    def observe(self, sentence: Sentence, piece: Piece) -> None:
        if piece.confirmed or not piece.kbest:
            return
        self._rules[piece.span] = rules = []
        for use in piece.kbest.derivations[0].rules:
            site = Site(*sentence.grammar.site(use.site))
            rule = Rule(*sentence.grammar.rule(use.side, use.index))
            # One of them may have been forgotten while the search ran.
            with self._workspace.reading() as workspace:
                supporters = [*filter(None, map(workspace.by_sequence.get, rule.postedits))]
            described = AppliedRule(
                site.source_side(sentence.source.forms),
                rule.target_side(sentence.vocabulary),
                [],
                [],
                named(rule.features),
                [lesson.postedit.id for lesson in supporters],
            )
            rules.append((site, use.target_positions, described))

    def explain(self, passage: Passage) -> tuple[list[Link], list[AppliedRule]]:
        alignment: list[Link] = []
        rules: list[AppliedRule] = []
        for piece, offset in zip(passage.pieces, passage.offsets(), strict=True):
            text = passage.source[slice(*piece.span)]
            sources = _shift(Source(text, self._model.source_lang).spans, piece.span[0])
            if lesson := piece.confirmed:
                targets = _shift(Source(piece.text, self._model.target_lang).spans, offset)
                fits = (len(sources), len(targets)) == (len(lesson.source), len(lesson.target))
                links = lesson.links if fits else []
                whole = [piece.span], [(offset, offset + len(piece.text))]
                rules.append(
                    AppliedRule(text, piece.text, *whole, {"ExactMatch": 1}, [lesson.postedit.id])
                )
            elif piece.kbest:
                targets = _shift(piece.kbest.render(0).spans, offset)
                links = piece.kbest.derivations[0].links
                for site, positions, rule in sorted(self._rules[piece.span], key=lambda r: r[0]):
                    rule.source_spans.extend(_runs(site.terminals(), sources))
                    rule.target_spans.extend(_runs(positions, targets))
                    rules.append(rule)
            else:
                continue
            alignment += [Link(sources[i], targets[j]) for i, j in sorted(links)]
        return alignment, rules


def _shift(spans: Iterable[Span], offset: int) -> list[Span]:
    return [(start + offset, end + offset) for start, end in spans]


def _runs(positions: Sequence[int], spans: Sequence[Span]) -> list[Span]:
    """The spans of tokens, with those of neighbours joined."""
    runs: list[Span] = []
    for n, position in enumerate(positions):
        start = runs.pop()[0] if n and positions[n - 1] == position - 1 else spans[position][0]
        runs.append((start, spans[position][1]))
    return runs
