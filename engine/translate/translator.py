"""Translates a text piece by piece, for one workspace and context."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from redraft.engine.corrections.corrector import Offer
from redraft.engine.quality.estimator import Estimate, Origin
from redraft.engine.quality.lapses import Lapse
from redraft.engine.translate.assessing import Assessor
from redraft.engine.translate.draft_pieces import share_draft
from redraft.engine.translate.drafting import Drafting, Outcome
from redraft.engine.translate.hints import place_hints
from redraft.engine.translate.llm_drafts import LLMDrafts
from redraft.engine.translate.passage import Passage, Piece
from redraft.engine.translate.request import Request
from redraft.engine.translate.term_hints import term_offers, term_warnings
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.memory.lesson import MAX_ALIGNED_TOKENS, Lesson
from redraft.text.cutting.outline import Outline
from redraft.text.pacing import checkpoint
from redraft.text.preparing.source import Source
from redraft.text.rendering.particles import fit_particles
from redraft.text.tokens.token import Kind

_MISADDRESSED = (
    "A sentence could not be changed whole to the form of address, so it was left as it was."
)

Observer = Callable[[Drafting, Outcome, Piece], None]


class Translator(Request):
    def translate(
        self,
        text: str,
        k: int,
        *,
        draft: str | None = None,
        search_confirmed: bool = False,
        observe: Observer | None = None,
        assess: bool = False,
    ) -> Passage:
        """Finds the `k` best derivations of each piece, and shows each to `observe`.

        A piece with an exact match is searched only if `search_confirmed` is set. With `assess`,
        each other piece gets an estimate.
        """
        outline = Outline(text, self.model.source_lang, lambda part: bool(self._confirmed(part)))
        shares = share_draft(outline, draft or "", self.model.target_lang)
        warnings = dict.fromkeys(shares.warnings)

        pieces: list[Piece] = []
        llm = LLMDrafts(self, text)
        for (start, end), given in shares.pieces:
            checkpoint()
            part = text[start:end]
            confirmed = self._confirmed(part)
            lang, apostrophe = self.model.source_lang, outline.apostrophe
            source = Source(part, lang, apostrophe) if apostrophe else Source.of(part, lang)
            recalled = _recall(confirmed, part) if confirmed else None
            lower = confirmed if confirmed and self._is_contested(confirmed, source) else None
            if lower and recalled:
                given, confirmed, recalled = recalled, None, None
            if not _needs_search(source) or (confirmed and not search_confirmed):
                is_left = not confirmed and len(source.tokens) > MAX_ALIGNED_TOKENS
                piece = Piece((start, end), recalled or part, None, confirmed)
                pieces.append(replace(piece, estimate=Estimate(1)) if is_left else piece)
                continue
            drafting = Drafting(source, self)
            given = given or ("" if confirmed else llm.draft(drafting, pieces))
            outcome = drafting.translate(k, given, alternatives=search_confirmed)
            drafted = outcome.draft if given or outcome.is_neural else ""
            fitted = fit_particles(outcome.text, self.model.target_lang, drafted)
            outcome = outcome._replace(text=fitted)
            if outcome.warning:
                warnings[outcome.warning] = None
            best = recalled or outcome.text
            confirmed = lower if lower and best == given else confirmed
            offers, doubts = ([], []) if recalled else self._left_undone(drafting, best)
            warnings |= dict.fromkeys(doubts)
            hints = [] if recalled else place_hints([*offers, *drafting.corrected.offers], best)
            found = outcome.kbest, confirmed, "" if recalled else outcome.draft
            admits = partial(drafting.admits, outcome)
            piece = Piece((start, end), best, *found, admits, outcome.is_neural, hints)
            if assess and not confirmed:
                origin: Origin = "neural" if outcome.is_neural else "grammar"
                origin, first = ("outside", given) if given else (origin, outcome.draft)
                estimate = drafting.assessor.estimate(best, origin, first)
                piece = replace(piece, estimate=estimate)
            pieces.append(piece)
            if observe:
                observe(drafting, outcome, pieces[-1])
        frames = [
            self.translate(frame.text, 1, draft=given, assess=assess)
            for frame, given in zip(outline.frames, shares.frames, strict=True)
        ]
        warnings |= dict.fromkeys(llm.warnings)
        warnings |= dict.fromkeys(warning for frame in frames for warning in frame.warnings)
        spaces = outline.skeleton([piece.span for piece in pieces], [f.text() for f in frames])
        return Passage(text, pieces, self._spaces(spaces), list(warnings), frames)

    def check(self, text: str, translation: str) -> list[Lapse]:
        """What anyone's translation leaves out, adds or reverses, sentence by sentence."""
        source_lang, target_lang = self.model.languages
        lapses = []
        for span, given in share_draft(Outline(text, source_lang), translation, target_lang).pieces:
            checkpoint()
            if given:
                lapses += Assessor(Source(text[slice(*span)], source_lang), self).lapses(given)
        return lapses

    def _left_undone(self, drafting: Drafting, text: str) -> tuple[list[Offer], list[str]]:
        """Offers of the terms that a text lacks, and warnings of those and of its address."""
        with self.workspace.reading() as workspace:
            hits = workspace.glossary.hits(drafting.source, self.context.domain)
        repairer = drafting.repairer
        warnings = [_MISADDRESSED] * repairer.is_misaddressed
        if not hits:
            return [], warnings
        wording = Wording(text, self.model.target_lang)
        names = {wish.span for wish in repairer.wishes.words if repairer.is_name(wording, wish)}
        hits = [hit for hit in hits if hit.span not in names]
        offers = [*term_offers(hits, wording, drafting.aligner)]
        return offers, [*term_warnings(hits, wording), *warnings]

    def _confirmed(self, text: str) -> Lesson | None:
        with self.workspace.reading() as workspace:
            return workspace.exact.find(text, self.context) if self.settings.matches else None

    def _is_contested(self, match: Lesson, source: Source) -> bool:
        """A match from a shared memory or the corpus ranks below what this workspace wants.

        Where that may differ, the match is only a draft.
        """
        if not match.depth or not _needs_search(source):
            return False
        with self.workspace.reading() as workspace:
            glossary, context = workspace.glossary, self.context
            return bool(
                glossary.hits(source, context.domain)
                or glossary.forbidden(source)
                or self.address is not None
                or workspace.preferences.get("address")
                or workspace.addressing.find(context, is_consistent=True)
                or workspace.disputed(match, context)
            )

    def _spaces(self, spaces: list[str]) -> list[str]:
        """The spaces around the pieces: the source's, unless one language alone is unspaced."""
        unspaced = [not language(lang).spaces for lang in self.model.languages]
        if unspaced[0] != unspaced[1]:
            theirs, ours = ("", " ") if unspaced[0] else (" ", "")
            spaces[1:-1] = [ours if space == theirs else space for space in spaces[1:-1]]
        return spaces


def _needs_search(source: Source) -> bool:
    """Punctuation, tags and placeholders alone stay as they are. Numbers may change format."""
    return len(source.tokens) <= MAX_ALIGNED_TOKENS and any(
        token.kind in (Kind.WORD, Kind.NUMBER) for token in source.tokens
    )


def _recall(lesson: Lesson, text: str) -> str:
    """The confirmed target, in the outer whitespace of `text` if that differs from its source's."""
    if lesson.postedit.source == text:
        return lesson.postedit.target
    lead = text[: len(text) - len(text.lstrip())]
    return lead + lesson.postedit.target.strip() + text[len(text.rstrip()) :]
