"""The engine: one model, and all that its store's workspaces have taught it."""

import hashlib
import logging
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from redraft.engine.forks import in_forks
from redraft.engine.learn.update import K_BEST, MAX_PIECES
from redraft.engine.model.folder import Model
from redraft.engine.model.resegmenting import resegmented
from redraft.engine.online import OnlineSystem
from redraft.engine.quality.lapses import Lapse
from redraft.engine.recent import Recent, Stamp
from redraft.engine.replica import Replica, require_text
from redraft.engine.reverse import reverse
from redraft.engine.settings import Settings
from redraft.engine.side_by_side import BATCHED, side_by_side
from redraft.engine.translate.completion import Completer
from redraft.engine.translate.draft import Drafter
from redraft.engine.translate.explanation import Explainer
from redraft.engine.translate.passage import Passage
from redraft.engine.translate.translation import Translation
from redraft.language.address import Address, address_refusal
from redraft.language.names import name_of
from redraft.language.segmenters import missing_extra
from redraft.memory.glossary import Glossary
from redraft.memory.lock import Locked, Viewed
from redraft.memory.matches import NEAR
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.neural.encoders.loading import NO_ENCODERS, Encoders
from redraft.neural.runtime.crews import at_work
from redraft.store.records import (
    DEFAULT_WORKSPACE,
    PREFERENCES,
    Context,
    PostEdit,
    Term,
    check_text,
)
from redraft.store.store import Store
from redraft.text.errors import InputError
from redraft.text.preparing.source import Source, reusing_sources

if TYPE_CHECKING:
    from redraft.neural.llm.client import LLM

logger = logging.getLogger(__name__)

_NO_CONTEXT = Context()
_MOST_SOUND = 200_000
_WORTH_A_PROCESS = 64  # Texts.

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Engine:
    """Thread-safe. Engines that share a store, in any process, share what they learn."""

    def __init__(
        self,
        model: Model,
        store: Store | None = None,
        settings: Settings | None = None,
        drafter: Drafter | None = None,
        llm: "LLM | None" = None,
        encoders: Encoders = NO_ENCODERS,
        processes: int = 1,
    ) -> None:
        """A workspace's post-edits and terms are loaded when it is first used.

        Args:
            model: The static model, which may be empty.
            store: Where post-edits are kept. Without one, they last as long as the engine.
            settings: By default, those of the `REDRAFT_*` variables.
            drafter: A neural model that writes the first draft of each sentence.
            llm: An LLM that does so in its place. The neural model then judges, and stands in.
            encoders: The multilingual models that align words and, with no `drafter`, judge.
            processes: The most that share a long file. Only for a Linux program with no other
                thread that uses the engine.
        """
        for lang in filter(missing_extra, model.languages):
            advice = "Terms and matches need the words of %s cut: pip install 'redraft[%s]'"
            logger.warning(advice, name_of(lang), missing_extra(lang))
        model = resegmented(model)
        self.model, self.llm = model, llm
        self._at_once, self._processes = BATCHED if drafter or any(encoders) else 1, processes
        self.store = store or Store()
        self.settings = settings or Settings()
        # The latest translations, so that learning from one need not search for it again.
        self._served: Recent[Passage] = Recent(256)
        self._completers: Recent[Completer] = Recent(8)
        # Digests of pairs that passed `check`. An editor checks each document that it opens.
        self._sound: set[bytes] = set()
        new_system = partial(OnlineSystem, model, self.settings, drafter, encoders)
        self.replica = Replica(self.store, new_system, reverse if self.settings.reverse else None)

    def catch_up(self, workspace: str | None = None) -> None:
        """Learns ahead of need what was written to the store, in all workspaces or in one."""
        self.replica.catch_up(workspace)
        if workspace is None:  # It may wait for any workspace, which no request should.
            self._drop_outdated()

    @property
    def sequence(self) -> int:
        """Every workspace has read the store's log at least this far."""
        return self.replica.sequence

    def system(self, workspace: str) -> OnlineSystem:
        """What a workspace has learned, up to date with the store."""
        return self.replica.system(workspace)

    @at_work()
    @reusing_sources()
    def translate(
        self,
        text: str,
        context: Context = _NO_CONTEXT,
        *,
        nbest: int = 1,
        prefix: str = "",
        draft: str | None = None,
        explain: bool = False,
        address: str | None = None,
        before: Sequence[str] | None = None,
        ask_llm: bool = True,
        will_learn: bool = True,
        glossary: Glossary | None = None,
    ) -> Translation:
        """Translates a text of any length, with all that its workspace has learned so far.

        Args:
            text: One or more sentences, which may hold tags and placeholders.
            context: The workspace, and the scopes whose post-edits count most.
            nbest: How many translations to return, the best included.
            prefix: What the translator has typed. Every translation then starts with it.
            draft: A translation from elsewhere, to be changed only where there is a reason.
            explain: Whether to add the alignment and the rules. A completion has neither.
            address: "formal" or "informal", in place of what the workspace has set or learned.
            before: The source segments before it, for an LLM. By default, the document's latest.
            ask_llm: If not, the answer comes without waiting for one, as it does with a `draft`.
            will_learn: Whether a post-edit may soon follow, for which the search is then kept.
            glossary: Terms for this text alone, which overrule the workspace's.
        """
        earlier = (("before", segment) for segment in before or ())
        for name, value in (("text", text), ("prefix", prefix), ("draft", draft), *earlier):
            check_text(value or "", name)
        if nbest < 1:
            raise InputError("nbest counts the translation itself, so it is at least 1")
        if address not in (None, *PREFERENCES["address"]):
            raise InputError("address must be formal or informal")
        if address and (refusal := address_refusal(self.model.target_lang)):
            raise InputError(refusal)
        wanted = Address[address.upper()] if address else None
        translator = self.replica.system(context.workspace).translator(context, wanted)
        if self.llm and ask_llm and not draft:
            known = None if before is None else tuple(before)
            translator = replace(translator, llm=self.llm, before=known)
        stamp = Stamp.of(translator.workspace)
        if glossary:
            viewed = Viewed(translator.workspace, lambda it: it.under(glossary))
            translator = replace(translator, workspace=viewed)
        if prefix:
            asked = text, draft, context, address, translator.llm, translator.before, glossary
            key = *asked, translator.workspace.writes
            completer = self._completers.take(stamp, key) or Completer(translator, text, draft)
            completion = completer.complete(prefix, nbest)
            self._completers.put(stamp, key, completer)
            return completion

        explainer = Explainer(translator)
        passage = translator.translate(
            text,
            max(K_BEST, 2 * nbest),  # Different derivations may read the same.
            draft=draft,
            search_confirmed=nbest > 1,
            observe=explainer.observe if explain else None,
            assess=True,
        )
        if will_learn and not glossary and len(passage.pieces) <= MAX_PIECES:
            self._served.put(stamp, (text, draft, context), passage.for_learning())
        confirmed = passage.confirmed
        return Translation(
            passage.text(),
            passage.alternatives(nbest - 1),
            *(explainer.explain(passage) if explain else ([], [])),
            exact_match=confirmed.postedit.id if confirmed else None,
            warnings=passage.warnings,
            hints=passage.hints(),
            expected_edit_rate=passage.expected_edit_rate(),
            doubtful=passage.doubtful() if explain else [],
            findings=passage.lapses(),
        )

    def side_by_side(
        self,
        work: Callable[[_Item], _Result],
        items: Iterable[_Item],
        finished: Callable[[_Item], object] = lambda item: None,
        *,
        ask_llm: bool = True,
    ) -> AbstractContextManager[Iterator[_Result]]:
        """For many texts: gives `work` of each item in order, several times quicker than a loop.

        `work` is to call this engine, in another thread. `ask_llm` is what it passes to that.
        `finished` is told of each item as soon as it is done.
        """
        if self.llm and ask_llm:
            return side_by_side(work, items, self.llm.slots(), finished)
        items = list(items)
        if (count := min(self._processes, len(items) // _WORTH_A_PROCESS)) < 2:
            return side_by_side(work, items, self._at_once, finished)
        disconnect = self.store.database.disconnect
        return in_forks(work, items, self._at_once, finished, count=count, disconnect=disconnect)

    @at_work()
    @reusing_sources()
    def check(self, source: str, target: str, workspace: str = DEFAULT_WORKSPACE) -> list[Lapse]:
        """What a translation seems to leave out, to add, or to turn into its opposite."""
        check_text(source, "source")
        check_text(target, "target")
        key = hashlib.blake2b(repr((workspace, source, target)).encode(), digest_size=16).digest()
        if key in self._sound:
            return []
        lapses = self.system(workspace).translator(Context(workspace)).check(source, target)
        if not lapses:
            if len(self._sound) >= _MOST_SOUND:
                self._sound.clear()
            self._sound.add(key)
        return lapses

    def untaught(self, text: str, workspace: str = DEFAULT_WORKSPACE) -> str:
        """The translation as it would be if the workspace had no post-edits and no terms."""
        system = self.system(workspace)
        blank = Workspace(self.model.vocabulary, self.model.link_counts, system.corpus)
        translator = replace(system.translator(Context(workspace)), workspace=Locked(blank))
        return translator.translate(text, 1).text()

    def learn(
        self,
        source: str,
        target: str,
        context: Context = _NO_CONTEXT,
        *,
        id: str | None = None,
        mt: str | None = None,
        draft: str | None = None,
        seconds: float | None = None,
        keystrokes: int | None = None,
        rating: int | None = None,
    ) -> str:
        """Learns a post-edit, and returns its id once it is durable and in effect.

        Args:
            source: The text that was translated.
            target: The translation as the translator confirmed it.
            context: The workspace and the scopes that it belongs to.
            id: A name for it. A post-edit that already has this name is replaced.
            mt: The translation that was shown. With it, the engine sees what was corrected.
            draft: The outside draft that `mt` was made from, if there was one.
            seconds: The time that the edit took. It is only recorded, as are the next two.
            keystrokes: How many keys were pressed.
            rating: The translator's opinion of `mt`, from 1 to 4.
        """
        require_text(source, target, "post-edit")
        id = uuid.uuid4().hex if id is None else id
        fields = source, target, context, mt, draft, seconds, keystrokes, rating
        postedit = PostEdit(id, self.model.source_lang, self.model.target_lang, *fields)
        if self.system(context.workspace).stored(id) != postedit:
            self.store.put_postedits([(postedit, {self.model.id: self.derive(postedit)})])
            self.catch_up(context.workspace)
        return id

    @at_work()
    @reusing_sources()
    def derive(self, postedit: PostEdit) -> str:
        """What a post-edit teaches, as the store keeps it for this model. Nothing is stored."""
        system, draft = self.system(postedit.workspace), postedit.draft
        asked = postedit.source, draft, postedit.context
        served = self._served.take(Stamp.of(system.workspace), asked)
        return system.derive(postedit, served).to_json()

    def forget(self, id: str, workspace: str = DEFAULT_WORKSPACE) -> bool:
        """Undoes all that a post-edit taught. Returns whether there was one with this id."""
        found = self.store.delete_postedit(workspace, id)
        self.catch_up(workspace)
        self._drop_outdated()
        return found

    def add_terms(
        self, pairs: Sequence[tuple[str, str]], workspace: str = DEFAULT_WORKSPACE
    ) -> list[str]:
        """Enforces (source, target) terms, and returns their ids. A source's newest target wins."""
        return self.replica.add_terms(pairs, workspace)

    def remove_term(self, id: str, workspace: str = DEFAULT_WORKSPACE) -> bool:
        """Returns whether there was a term with this id."""
        found = self.store.delete_term(workspace, id)
        self.catch_up(workspace)
        return found

    def terms_in(
        self, text: str, workspace: str = DEFAULT_WORKSPACE, domain: str = ""
    ) -> list[Term]:
        """Every sense of each term, that of the `domain` first, and then the forbidden ones."""
        source = Source(text, self.model.source_lang)
        with self.replica.system(workspace).workspace.reading() as memory:
            hits = memory.glossary.hits(source, domain)
            senses = dict.fromkeys(term for hit in hits for term in hit.senses)
            return [*senses, *(term for term in memory.glossary.forbidden(source) if term.source)]

    def matches(
        self, text: str, context: Context = _NO_CONTEXT, limit: int = 5
    ) -> list[tuple[PostEdit, float]]:
        """The post-edits with the most similar sources, and their similarity from 0 to 1."""
        with self.replica.system(context.workspace).workspace.reading() as workspace:
            words = Vocabulary(workspace.vocabulary).encode(
                Source(text, self.model.source_lang).forms
            )
            found = workspace.near_matches(words, context, to_show=True)[:limit]
        return [(m.lesson.postedit, m.similarity) for m in found if m.similarity >= NEAR]

    def concordance(self, query: str, limit: int = 20) -> list[tuple[str, str]]:
        return self.model.concordance(query, limit)

    def _drop_outdated(self) -> None:
        self._served.drop_outdated()
        self._completers.drop_outdated()
