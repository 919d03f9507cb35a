"""Has an LLM draft the pieces of a text. What it writes is then treated as any outside draft."""

import hashlib
import time
from collections.abc import Sequence

from redraft.engine.translate.coverage import is_unrelated
from redraft.engine.translate.drafting import Drafting
from redraft.engine.translate.llm_prompt import BEFORE, gather_prompt
from redraft.engine.translate.passage import Piece
from redraft.engine.translate.request import Request
from redraft.engine.wishes.judge import Fallible
from redraft.neural.llm.answer import candidates
from redraft.neural.llm.faults import REFUSED, UNRELATED, fault_of
from redraft.neural.llm.prompt import Example, Prompt
from redraft.neural.llm.reply import LLMError, RejectedError, Reply
from redraft.text.preparing.source import Source
from redraft.text.tokens.token import Kind

_FAMILIAR = 30  # A word that the lexicon has seen so often has few translations left to show.
_BLANK = "{0}"  # A source that says nothing.
_FEWEST_JUDGED = 4  # Words. With fewer, a neural model's opinion is too often wrong.
# With its source, a reference of the dev streams costs at most 0.7 of the nats that it costs
# without. Another sentence seldom costs under 0.8.
_EXPLAINED = 0.75


class LLMDrafts:
    """For one text. Once the LLM has been away or slow, the rest does not wait for it."""

    def __init__(self, request: Request, text: str) -> None:
        self._request, self._text = request, text
        self._is_away = False
        self.warnings: list[str] = []

    def draft(self, drafting: Drafting, earlier: Sequence[Piece]) -> str:
        """Empty if there is no LLM, or it has written nothing fit to use."""
        source, llm = drafting.source, self._request.llm
        if not llm or self._is_away or all(token.kind is not Kind.WORD for token in source.tokens):
            return ""
        before = [Example(self._text[slice(*p.span)], p.text) for p in earlier[-BEFORE:]]
        with self._request.workspace.reading() as workspace:
            replies = workspace.replies  # Taken first, lest it outlive a post-edit of the prompt.
        prompt = gather_prompt(source, drafting.expected, self._request, before)
        prompt = prompt.in_style(llm.settings.prompt)
        deadline = time.monotonic() + llm.settings.timeout
        for attempt in dict.fromkeys((prompt, prompt.bare())):
            # Workspaces that hold nothing share one memory, so the name is part of the key.
            key = hashlib.sha256(repr((self._request.context.workspace, attempt)).encode()).digest()
            try:
                reply = replies.get(key) or llm.reply(attempt.messages(), prompt.room, deadline)
            except LLMError as error:
                fault, self._is_away = str(error), not isinstance(error, RejectedError)
                if self._is_away:
                    break
                continue
            draft, fault = self._choose(reply, attempt, drafting)
            if draft:
                replies.put(key, reply)
                return draft
        other = "neural model" if self._request.drafter else "grammar"
        self.warnings.append(f"The LLM {fault}, so the {other} answered.")
        return ""

    def _choose(self, reply: Reply, prompt: Prompt, drafting: Drafting) -> tuple[str, str]:
        """The first part of the reply that is a translation, or else what is wrong with it."""
        if reply.is_refusal:
            return "", REFUSED
        found = list(candidates(reply.text, prompt))
        faults = []
        for text in found[:-1] if reply.is_cut_off else found:
            faults.append(self._fault(text, prompt, drafting))
            if not faults[-1]:
                return text, ""
            if faults[-1] == REFUSED:  # What follows a refusal is an offer of something else.
                break
        return "", next(iter(faults), "did not finish" if reply.is_cut_off else "wrote nothing")

    def _fault(self, text: str, prompt: Prompt, drafting: Drafting) -> str:
        source, lang = drafting.source, self._request.model.target_lang
        if fault := fault_of(source, Source(text, lang)):
            return fault
        with self._request.workspace.reading() as workspace:
            words = map(workspace.vocabulary.find, source.forms)
            counts = (word and workspace.lexicon.source_count(word) for word in words)
            familiar = {i for i, count in enumerate(counts) if (count or 0) >= _FAMILIAR}
        others = (e for e in prompt.examples if e.source.casefold() != prompt.text.casefold())
        is_copied = any(text == example.target for example in others)
        if is_copied or is_unrelated(
            source, drafting.aligner.links(text, by_counts=True), familiar
        ):
            return UNRELATED
        return UNRELATED if self._ignores_source(text, prompt) else ""

    def _ignores_source(self, text: str, prompt: Prompt) -> bool:
        """Whether the neural model finds the text hardly likelier with its source than without."""
        drafter, workspace = self._request.drafter, self._request.context.workspace
        if not drafter or len(prompt.text.split()) < _FEWEST_JUDGED:
            return False

        def score(source: str) -> float:
            return Fallible(lambda: drafter.scorer(source, workspace)).score([text])[0]

        # A house term is as much of a surprise to it with the source as without.
        terms = sum(len(wanted.target) for wanted in prompt.wanted) / len(text)
        return score(prompt.text) < min(_EXPLAINED + terms, 1) * score(_BLANK)
