"""One piece on its way from the source to its best translation.

The grammar, an outside draft or the neural model says it first. Then come the corrections, the
terms and the form of address, and last the tags.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from redraft.engine.corrections.check import Check
from redraft.engine.corrections.corrector import Corrected, Corrector
from redraft.engine.corrections.respelling import Respeller
from redraft.engine.corrections.uses import History
from redraft.engine.translate.assessing import Assessor
from redraft.engine.translate.coverage import is_unrelated
from redraft.engine.translate.draft import needs_repair
from redraft.engine.translate.evidence import gather_evidence
from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.near_match import FOLLOWED, accounts_for_differences, swapped_nouns
from redraft.engine.translate.negation import is_reversed
from redraft.engine.translate.request import Request
from redraft.engine.translate.search import Search
from redraft.engine.translate.sentence import Background, Sentence
from redraft.engine.wishes.find import Wishes, find_wishes
from redraft.engine.wishes.judge import Fallible, Judge, Judges, NgramJudge
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Span
from redraft.language.address import Address
from redraft.language.detection import is_wrong_language
from redraft.language.facts import in_any_language
from redraft.memory.matches import NearMatch
from redraft.native._native import Vocabulary
from redraft.neural.guidance.evidence import Evidence
from redraft.neural.runtime.crews import aside
from redraft.neural.serving.output import Output
from redraft.text.cutting.wrapping import unwrap
from redraft.text.lazy import cached_property
from redraft.text.preparing.source import Source
from redraft.text.rendering.drafts import follow_conventions

_FLUENT = 5000  # A language model of so many pairs knows everyday nouns.
_FAMILIAR = 30  # A word that the lexicon has seen so often has few translations left to show.
_DEEP = 100  # The translations among which one with the right negation is sought.


class Outcome(NamedTuple):
    text: str
    sentence: Sentence  # The grammar that `kbest` comes from.
    kbest: KBest
    draft: str  # The text before any correction, term or address was put in.
    warning: str = ""
    is_neural: bool = False  # Whether a neural model has drafted it.


class Drafting:
    """For one thread at a time."""

    def __init__(self, source: Source, request: Request) -> None:
        self.source, self._request = source, request
        model, settings, context = request.model, request.settings, request.context
        lang, encoders = model.target_lang, request.encoders
        self._settings = settings.for_guidance() if request.drafter else settings
        with aside():
            self._background = Background(source, model, self._settings)
        with request.workspace.reading() as workspace:
            wishes = find_wishes(source, workspace, context, settings, request.address)
            history = History(source, lang, workspace, context, is_read=settings.corrections)
            respeller = Respeller(workspace, context, lang) if settings.corrections else None
        # These do not refer back to the drafting, so a neural model's states are freed with it.
        self.assessor = Assessor(source, request)
        self.aligner = self.assessor.aligner
        ngrams = cache(partial(_ngram_judge, source, request))
        neural = cache(partial(_neural_judge, source, request)) if request.drafter else None
        has_bitext = model.manifest.sizes.get("pairs", 0) >= _FLUENT
        judges = Judges(source, ngrams, neural, has_bitext, encoders.judge())
        self._check = Check(self.aligner, lang, judges)
        self.repairer = Repairer(self.aligner, lang, wishes, judges, self._check.reads_worse)
        self.corrector = Corrector(history, respeller, self.aligner, self.repairer, self._check)
        self.corrected = Corrected("")  # What became of the latest draft.
        self.evidence: Evidence | None = None  # What guided the neural model, if that drafted.
        self._familiar: set[int] = set()  # The source words that the lexicon knows well.

    def translate(self, k: int, draft: str = "", *, alternatives: bool = False) -> Outcome:
        """With `alternatives`, the k-best list holds variants of a neural draft too."""
        outcome = self._from_draft(draft, k) if draft else None
        if outcome and not self.repairer.forbidden(outcome.text):
            return outcome
        sentence, kbest = self.search(k)
        warning = ""
        if self._request.drafter:
            try:
                outcome = self._from_neural(sentence, kbest, alternatives)
            except Exception as error:  # Whatever went wrong there, the grammar can answer.
                warning = f"The neural model failed, so the grammar answered: {error}"
                self.evidence = None
        outcome = outcome or self._from_grammar(sentence, kbest, warning)
        if not self.repairer.forbidden(outcome.text):
            return outcome
        text = self.repairer.without_forbidden(outcome.text, self._allowed(kbest))
        warning = "A forbidden word was replaced with the next best, which may not fit."
        return outcome._replace(text=text, warning=outcome.warning or warning)

    @cached_property
    def expected(self) -> Wishes:
        """The wishes, with the corrections that are due, for whoever has yet to write a draft."""
        wishes = self.repairer.wishes
        words = sorted([*wishes.words, *self.corrector.expected()], key=lambda wish: wish.span)
        return replace(wishes, words=tuple(words))

    def admits(self, outcome: Outcome, alternative: str) -> bool:
        """Whether another translation may be offered. Beside a draft, it must pass the check."""
        if not self.repairer.admits(alternative):
            return False
        has_draft = outcome.is_neural or outcome.sentence.draft is not None
        return not has_draft or not self._check.fault(outcome.text, alternative)

    def search(
        self, k: int, draft: str | None = None, *, follows_matches: bool | None = None
    ) -> tuple[Sentence, KBest]:
        """The grammar writes a term only where it would lack it, as that fixes its form.

        A draft has had its terms, but for those with a number or a placeholder. By default, near
        matches lend their wording only if there is no draft.
        """
        follows = not draft if follows_matches is None else follows_matches
        if draft:
            protected = filter(self.repairer.is_protected, self.repairer.unmet(draft))
            return self._search(k, draft, [wish.span for wish in protected], follows)
        terms = [wish.span for wish in self.repairer.wishes.words]
        forced: list[Span] = []
        for _ in range(2 if terms else 0):
            sentence, kbest = self._search(k, None, forced, follows)
            if not (unmet := self.repairer.unmet(kbest.render(0).text)):
                return sentence, kbest
            forced += [wish.span for wish in unmet]
        return self._search(k, None, terms, follows)

    def _search(
        self, k: int, draft: str | None, unmet: list[Span], follows_matches: bool
    ) -> tuple[Sentence, KBest]:
        cosines = self.aligner.cosines(self.aligner.forms(draft)) if draft else None
        request = self._request
        with request.workspace.reading() as workspace:
            sentence = Sentence(
                self._background,
                request.model,
                workspace,
                request.context,
                request.settings if draft else self._settings,
                draft,
                unmet=unmet,
                cosines=cosines,
                follows_matches=follows_matches,
            )
            search = Search(sentence, workspace, request.tuned)
        with aside():
            return sentence, search.run(k)

    def fault(self, draft: str) -> str:
        """What is wrong with a neural model's text, if it is no translation."""
        languages = self._request.model.languages
        if is_wrong_language(self.source.prose, Source.of(draft, languages[1]).prose, languages):
            return "answered in the wrong language"
        if is_unrelated(self.source, self.aligner.links(draft, by_counts=True), self._familiar):
            return "wrote something other than a translation"
        return ""

    def _from_grammar(self, sentence: Sentence, kbest: KBest, warning: str) -> Outcome:
        if is_reversed(sentence, kbest.forms(0)):
            if found := self._unreversed(len(kbest.derivations)):
                sentence, kbest = found
            else:
                warning = warning or "The translation may have lost or added a negation."
        terms = {wish.span for wish in self.repairer.wishes.words}
        unforced = terms.difference(span for span, _ in sentence.terms)
        draft = self._allowed(kbest)
        return Outcome(self._revised(draft, None, unforced), sentence, kbest, draft, warning)

    def _unreversed(self, k: int) -> tuple[Sentence, KBest] | None:
        """No near match lends its wording here."""
        sentence, kbest = self.search(max(k, _DEEP), follows_matches=False)
        ranked = enumerate(kbest.derivations)
        kept = [each for rank, each in ranked if not is_reversed(sentence, kbest.forms(rank))]
        return (sentence, replace(kbest, derivations=kept[:k])) if kept else None

    def _allowed(self, kbest: KBest) -> str:
        """The best translation with no forbidden word, or else the best."""
        texts = (kbest.render(rank).text for rank in range(len(kbest.derivations)))
        allowed = (text for text in texts if not self.repairer.forbidden(text))
        return next(allowed, None) or kbest.render(0).text

    def _from_neural(self, sentence: Sentence, kbest: KBest, alternatives: bool) -> Outcome:
        request = self._request
        assert request.drafter
        with request.workspace.reading() as workspace:
            evidence = gather_evidence(self._background, sentence, kbest, workspace)
            counts = map(workspace.lexicon.source_count, sentence.words)
            separators = workspace.habits.separators()
            self._familiar = {i for i, count in enumerate(counts) if count >= _FAMILIAR}
        wishes, has_you = (
            self.repairer.wishes,
            not in_any_language("second_person").isdisjoint(self.source.forms),
        )
        self.evidence = evidence = evidence._replace(
            forbidden=wishes.forbidden,
            is_informal=has_you and wishes.address is Address.INFORMAL,
            steers=request.settings.guidance,
        )
        text = unwrap(self.source.text, self.source.lang)
        outputs = request.drafter.drafts(text, request.context.workspace, evidence)
        for output in outputs:
            if not (fault := output.fault or self.fault(output.text)):
                break
        else:
            raise RuntimeError(f"{request.drafter.name} {fault}")

        if output.steered and self._check.is_suspect(output.text):
            output = self._sounder(output, next(outputs, None), evidence)
        output = self._complete(output, outputs)
        draft, k = output.text, len(kbest.derivations)
        if separators:
            draft = follow_conventions(draft, self.source, request.model.target_lang, separators)
        draft, pasted = self._with_match(draft, sentence.matches, k)
        text = self._revised(draft, pasted | output.steered, is_own=True)
        if (
            alternatives
            or needs_repair(text, self.source, request.model)
            or any(map(self.repairer.is_protected, self.repairer.unmet(text)))
        ):
            # The grammar puts back the tags, and any number that is still missing.
            sentence, kbest = self.search(k, text)
            text = kbest.render(0).text
        return Outcome(text, sentence, kbest, draft, is_neural=True)

    def _complete(self, output: Output, others: Iterator[Output]) -> Output:
        """A draft whose meaning is in doubt is made once more. It stays unless that one passes.

        The second draft is not guided, so it must also have the words that the post-edits taught.
        """
        lapses = self.assessor.lapses
        if not lapses(output.text) or not (again := next(others, None)):
            return output
        if not all(word in again.text for word in output.steered):
            return output
        return output if again.fault or self.fault(again.text) or lapses(again.text) else again

    def _sounder(self, guided: Output, unguided: Output | None, evidence: Evidence) -> Output:
        """Guidance changes a draft too, so it must pass the same check as any other change."""
        if not unguided or unguided.fault or self.fault(unguided.text):
            return guided
        taught = (precedent.target for precedent in (*evidence.postedits, *evidence.bitext))
        fault = self._check.lapse(unguided.text, guided.text, taught)
        return unguided if fault else guided

    def _from_draft(self, draft: str, k: int) -> Outcome:
        with self._request.workspace.reading() as workspace:
            words = Vocabulary(workspace.vocabulary).encode(self.source.forms)
            matches = workspace.near_matches(words, self._request.context)
        draft, pasted = self._with_match(
            draft, matches if self._request.settings.matches else [], k
        )
        sentence, kbest = self.search(k, self._revised(draft, pasted))
        return Outcome(kbest.render(0).text, sentence, kbest, draft)

    def _with_match(self, draft: str, matches: Sequence[NearMatch], k: int) -> tuple[str, set[str]]:
        """The draft in the wording of a near match, if that is sound, and its new words."""
        if not matches or matches[0].similarity < FOLLOWED:
            return draft, set()
        sentence, kbest = self._search(k, draft, [], follows_matches=True)
        text, lang = kbest.render(0).text, self._request.model.target_lang
        if text == draft or not accounts_for_differences(sentence, kbest.derivations[0]):
            return draft, set()
        pasted = set(Wording(text, lang).words).difference(Wording(draft, lang).words)
        for wish in swapped_nouns(sentence, kbest.derivations[0]):
            text = self.repairer.agree(text, wish)
        match = sentence.matches[0]
        same = match.same_words(sentence.words).values()
        if self._check.fault(draft, text, [match.lesson.postedit.target], same):
            return draft, set()
        return text, pasted

    def _revised(
        self,
        draft: str,
        pasted: Collection[str] | None,
        unforced: Collection[Span] = (),
        *,
        is_own: bool = False,
    ) -> str:
        self.corrected = self.corrector.correct(draft, pasted, is_own=is_own)
        return self.repairer.repair(self.corrected.text, pasted, unforced=unforced)


def _ngram_judge(source: Source, request: Request) -> Judge:
    with request.workspace.reading() as workspace:
        return NgramJudge(source, request.model, workspace)


def _neural_judge(source: Source, request: Request, text: str) -> Judge:
    assert request.drafter
    scorer, workspace = request.drafter.scorer, request.context.workspace
    return Fallible(lambda: scorer(unwrap(text, source.lang), workspace))
