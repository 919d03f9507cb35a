"""Shows which rules made a translation, and which post-edits taught them."""

from collections.abc import Iterable, Sequence

from redraft.engine.translate.account import Account, Part, account_for
from redraft.engine.translate.drafting import Drafting, Outcome
from redraft.engine.translate.passage import Passage, Piece
from redraft.engine.translate.request import Request
from redraft.engine.translate.translation import AppliedRule, Link, Span
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Rule, Site, named
from redraft.text.preparing.source import Source


class Explainer:
    """Pass `observe` to the translator, then call `explain` with what it returns."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._accounts: dict[Span, tuple[list[Span], Account]] = {}  # With its words' spans.

    def observe(self, drafting: Drafting, outcome: Outcome, piece: Piece) -> None:
        if piece.confirmed:
            return
        rendered, draft = outcome.kbest.render(0), outcome.sentence.draft
        wording = Wording(piece.text, self._request.model.target_lang)
        is_draft = outcome.is_neural or (
            draft is not None and draft.pair.target == outcome.kbest.derivations[0].words
        )
        if not is_draft and piece.text == rendered.text:
            self._accounts[piece.span] = rendered.spans, self._derivation(outcome)
        else:
            self._accounts[piece.span] = (
                wording.spans,
                account_for(wording, drafting, self._request),
            )

    def explain(self, passage: Passage) -> tuple[list[Link], list[AppliedRule]]:
        alignment: list[Link] = []
        rules: list[AppliedRule] = []
        source_lang, target_lang = self._request.model.languages
        for piece, offset in zip(passage.pieces, passage.offsets(), strict=True):
            text = passage.source[slice(*piece.span)]
            sources = _shift(Source.of(text, source_lang).spans, piece.span[0])
            if lesson := piece.confirmed:
                targets = _shift(Source.of(piece.text, target_lang).spans, offset)
                fits = (len(sources), len(targets)) == (len(lesson.source), len(lesson.target))
                links: Sequence[tuple[int, int]] = lesson.links if fits else []
                whole = [piece.span], [(offset, offset + len(piece.text))]
                rules.append(
                    AppliedRule(text, piece.text, *whole, {"ExactMatch": 1}, [lesson.postedit.id])
                )
            elif piece.span in self._accounts:
                spans, (links, parts) = self._accounts[piece.span]
                targets = _shift(spans, offset)
                for part in parts:
                    part.rule.source_spans.extend(_runs(part.sources, sources))
                    part.rule.target_spans.extend(_runs(part.targets, targets))
                    rules.append(part.rule)
            else:
                continue
            alignment += [Link(sources[i], targets[j]) for i, j in sorted(links)]
        return alignment, rules

    def _derivation(self, outcome: Outcome) -> Account:
        sentence, best, parts = outcome.sentence, outcome.kbest.derivations[0], []
        for use in sorted(best.rules, key=lambda use: sentence.grammar.site(use.site)):
            site = Site(*sentence.grammar.site(use.site))
            rule = Rule(*sentence.grammar.rule(use.side, use.index))
            # One of them may have been forgotten while the search ran.
            with self._request.workspace.reading() as workspace:
                supporters = [*filter(None, map(workspace.by_sequence.get, rule.postedits))]
            described = AppliedRule(
                site.source_side(sentence.source.forms),
                rule.target_side(sentence.vocabulary),
                [],
                [],
                named(rule.features),
                [lesson.postedit.id for lesson in supporters],
            )
            parts.append(Part(site.terminals(), use.target_positions, described))
        return Account(best.links, parts)


def _shift(spans: Iterable[Span], offset: int) -> list[Span]:
    return [(start + offset, end + offset) for start, end in spans]


def _runs(positions: Sequence[int], spans: Sequence[Span]) -> list[Span]:
    """The spans of tokens, with those of neighbours joined."""
    runs: list[Span] = []
    for n, position in enumerate(positions):
        start = runs.pop()[0] if n and positions[n - 1] == position - 1 else spans[position][0]
        runs.append((start, spans[position][1]))
    return runs
