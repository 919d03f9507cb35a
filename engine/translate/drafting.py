"""One piece on its way from the source to its best translation.

The grammar, an outside draft or the neural model says it first. Then the wishes are granted.
"""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from redraft.engine.translate.coverage import is_unrelated, is_wrong_language
from redraft.engine.translate.draft import Draft
from redraft.engine.translate.evidence import gather_evidence
from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.near_match import FOLLOWED, accounts_for_differences, swapped_nouns
from redraft.engine.translate.negation import is_reversed
from redraft.engine.translate.request import Request
from redraft.engine.translate.search import Search
from redraft.engine.translate.sentence import Background, Sentence
from redraft.engine.wishes.find import find_wishes
from redraft.engine.wishes.judge import Fallible, Judge, NgramJudge
from redraft.engine.wishes.locate import Links, find_links
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.rewriting import Judges
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Span
from redraft.language.facts import in_any_language
from redraft.native._native import Vocabulary
from redraft.neural.guidance.evidence import Evidence
from redraft.text.cutting.wrapping import unwrap
from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.rendering.drafts import follow_conventions
from redraft.text.words.address import Address

_FLUENT = 5000  # A language model of so many pairs knows everyday nouns.
_FAMILIAR = 30  # A word that the lexicon has seen so often has few translations left to show.
_DEEP = 100  # The translations among which one with the right negation is sought.


class Outcome(NamedTuple):
    text: str
    sentence: Sentence  # The grammar that `kbest` comes from.
    kbest: KBest
    draft: list[str]  # The forms of the draft, before any wish was granted.
    warning: str = ""


class Drafting:
    """For one thread at a time."""

    def __init__(self, source: Source, request: Request) -> None:
        self.source, self._request = source, request
        model, settings, context = request.model, request.settings, request.context
        self._background = Background(source, model, settings)
        with request.workspace.reading() as workspace:
            wishes = find_wishes(source, model, workspace, context, settings, request.address)
        # These do not refer back to the drafting, so a neural model's states are freed with it.
        self.align = partial(_align, source, request)
        ngrams = cache(partial(_ngram_judge, source, request))
        neural = cache(partial(_neural_judge, source, request)) if request.drafter else None
        judges = Judges(source, ngrams, neural, model.manifest.sizes.get("pairs", 0) >= _FLUENT)
        self.repairer = Repairer(source, model.target_lang, wishes, self.align, judges)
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

    def search(
        self, k: int, draft: str | None = None, *, trust: float | None = None
    ) -> tuple[Sentence, KBest]:
        """A term is put in only where the draft or the grammar lacks it, as that fixes its form."""
        if draft:
            return self._search(k, draft, [w.span for w in self.repairer.unmet(draft)], trust)
        terms = [wish.span for wish in self.repairer.wishes.words if wish.is_term]
        forced: list[Span] = []
        for _ in range(2 if terms else 0):
            sentence, kbest = self._search(k, None, forced, trust)
            if not (unmet := self.repairer.unmet(kbest.render(0).text)):
                return sentence, kbest
            forced += [wish.span for wish in unmet]
        return self._search(k, None, terms, trust)

    def _search(
        self, k: int, draft: str | None, unmet: list[Span], trust: float | None
    ) -> tuple[Sentence, KBest]:
        request = self._request
        with request.workspace.reading() as workspace:
            sentence = Sentence(
                self._background,
                request.model,
                workspace,
                request.context,
                request.settings,
                draft,
                unmet=unmet,
                trust=trust,
            )
            search = Search(sentence, workspace, request.tuned)
        return sentence, search.run(k)

    def fault(self, draft: str) -> str:
        """What is wrong with a neural model's text, if it is no translation."""
        if is_wrong_language(self.source, Wording(draft, self._request.model.target_lang)):
            return "answered in the wrong language"
        if is_unrelated(self.source, self.align(draft), self._familiar):
            return "wrote something other than a translation"
        return ""

    def _from_grammar(self, sentence: Sentence, kbest: KBest, warning: str) -> Outcome:
        if is_reversed(sentence, kbest.forms(0)):
            if found := self._unreversed(len(kbest.derivations)):
                sentence, kbest = found
            else:
                warning = warning or "The translation may have lost or added a negation."
        terms = {wish.span for wish in self.repairer.wishes.words if wish.is_term}
        unforced = terms.difference(span for span, _ in sentence.terms)
        text = self.repairer.repair(self._allowed(kbest), pasted=None, unforced=unforced)
        return Outcome(text, sentence, kbest, [], warning)

    def _unreversed(self, k: int) -> tuple[Sentence, KBest] | None:
        """At full trust, no near match lends its wording."""
        sentence, kbest = self.search(max(k, _DEEP), trust=1)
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
        for output in request.drafter.drafts(text, request.context.workspace, evidence):
            if not (fault := output.fault or self.fault(output.text)):
                break
        else:
            raise RuntimeError(f"{request.drafter.name} {fault}")

        repaired = self.repairer.repair(output.text, output.steered, own=True)
        if separators:
            lang = request.model.target_lang
            repaired = follow_conventions(repaired, self.source, lang, separators)
        with request.workspace.reading() as workspace:
            vocabulary = Vocabulary(workspace.vocabulary)
            draft = Draft(repaired, self.source, request.model, workspace.lexicon, vocabulary)
        # The model tends to drop what a near match lacks, so the match is a candidate too.
        is_near = sentence.matches and sentence.matches[0].similarity >= FOLLOWED
        if is_near and (near := self._combined(repaired, len(kbest.derivations), distrust=True)):
            return near._replace(draft=draft.forms)
        if draft.verbatim and not alternatives and not self.repairer.unmet(repaired):
            return Outcome(repaired, sentence, kbest, draft.forms)
        # The grammar puts back the tags, and any number or term that is still missing.
        sentence, variants = self.search(len(kbest.derivations), repaired, trust=1)
        return Outcome(variants.render(0).text, sentence, variants, draft.forms)

    def _from_draft(self, draft: str, k: int) -> Outcome:
        repaired = self.repairer.repair(draft)
        if (outcome := self._combined(repaired, k, distrust=False)) is not None:
            return outcome
        sentence, kbest = self.search(k, repaired, trust=1)
        return Outcome(kbest.render(0).text, sentence, kbest, [])

    def _combined(self, draft: str, k: int, *, distrust: bool) -> Outcome | None:
        """What the grammar makes of a draft and the post-edits, unless it may lose the meaning."""
        sentence, kbest = self.search(k, draft, trust=0 if distrust else None)
        if not accounts_for_differences(sentence, kbest.derivations[0]):
            return None
        if (text := kbest.render(0).text) != draft:
            lang = self._request.model.target_lang
            pasted = set(Wording(text, lang).words).difference(Wording(draft, lang).words)
            for wish in swapped_nouns(sentence, kbest.derivations[0]):
                text = self.repairer.agree(text, wish)
            text = self.repairer.repair(text, pasted)
        return Outcome(text, sentence, kbest, []) if self.repairer.admits(text) else None


def _align(source: Source, request: Request, text: str) -> Links:
    forms = make_pair(source, text, request.model.target_lang, request.model.truecaser)
    with request.workspace.reading() as workspace:
        return find_links(forms, source.lang, workspace)


def _ngram_judge(source: Source, request: Request) -> Judge:
    with request.workspace.reading() as workspace:
        return NgramJudge(source, request.model, workspace)


def _neural_judge(source: Source, request: Request, text: str) -> Judge:
    assert request.drafter
    scorer, workspace = request.drafter.scorer, request.context.workspace
    return Fallible(lambda: scorer(unwrap(text, source.lang), workspace))
