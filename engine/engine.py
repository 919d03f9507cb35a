"""The engine: one model, and all that its store's workspaces have taught it."""

import hashlib
import uuid
from collections.abc import Mapping, Sequence

from redraft.engine.completion import Completer
from redraft.engine.draft import Drafter
from redraft.engine.explanation import Explainer
from redraft.engine.learning import derive
from redraft.engine.model import Model
from redraft.engine.parameters import to_vector
from redraft.engine.passage import Passage
from redraft.engine.pieces import cut
from redraft.engine.recent import Recent
from redraft.engine.replica import Replica, parse_derived
from redraft.engine.settings import Settings
from redraft.engine.translation import Translation
from redraft.engine.translator import Translator
from redraft.engine.update import K_BEST, MAX_PIECES
from redraft.memory.matches import NEAR
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.store.records import DEFAULT_WORKSPACE, Context, PostEdit, Term, check_text
from redraft.store.store import Store
from redraft.text.errors import InputError
from redraft.text.source import Source

_NO_CONTEXT = Context()


class Engine:
    """Thread-safe. Engines that share a store, in any process, share what they learn."""

    workspace_type = Workspace

    def __init__(
        self,
        model: Model,
        store: Store | None = None,
        settings: Settings | None = None,
        drafter: Drafter | None = None,
    ) -> None:
        """Without a store, what it learns lasts as long as the engine."""
        self.model = model
        self.store = store or Store()
        self.settings = settings or Settings()
        self._drafter = drafter
        self._tuned = to_vector(model.weights)
        # The latest translations, so that learning from one need not search for it again.
        self._served: Recent[Passage] = Recent(256)
        self._completers: Recent[Completer] = Recent(8)
        self._replica = Replica(model, self.store, self.workspace_type)
        self.catch_up()

    def catch_up(self) -> None:
        """Learns what was written to the store. Every other method does this by itself."""
        self._replica.catch_up()

    def translate(
        self,
        text: str,
        context: Context = _NO_CONTEXT,
        *,
        nbest: int = 1,
        prefix: str = "",
        draft: str | None = None,
        explain: bool = False,
    ) -> Translation:
        """`nbest` counts the translation and its alternatives, which all start with `prefix`.

        A completion of a prefix comes without an explanation.
        """
        for name, value in (("text", text), ("prefix", prefix), ("draft", draft)):
            check_text(value or "", name)
        if nbest < 1:
            raise InputError("nbest counts the translation itself, so it is at least 1")
        translator = self._translator(context)
        if prefix:
            key = text, draft, context, translator.workspace, translator.workspace.lock.writes
            completer = self._completers.take(key) or Completer(translator, text, draft)
            completion = completer.complete(prefix, nbest)
            self._completers.put(key, completer)
            return completion

        explainer = Explainer(self.model)
        passage = translator.translate(
            text,
            max(K_BEST, 2 * nbest),  # Different derivations may read the same.
            draft=draft,
            search_confirmed=nbest > 1,
            observe=explainer.observe if explain else None,
        )
        if len(passage.pieces) <= MAX_PIECES:
            self._served.put((text, draft, context), passage)
        confirmed = passage.pieces[0].confirmed if len(passage.pieces) == 1 else None
        return Translation(
            passage.text(),
            passage.alternatives(nbest - 1),
            *(explainer.explain(passage) if explain else ([], [])),
            exact_match=confirmed.postedit.id if confirmed else None,
            warnings=passage.warnings,
        )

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
        """Returns the post-edit's id once it is durable and in effect. An id in use is replaced."""
        _require_text(source, target, "post-edit")
        id = uuid.uuid4().hex if id is None else id
        fields = source, target, context, mt, draft, seconds, keystrokes, rating
        postedit = PostEdit(id, self.model.source_lang, self.model.target_lang, *fields)
        translator = self._translator(context)
        workspace = translator.workspace
        old = workspace.by_id.get(id)
        if old and old.postedit == postedit:
            return id
        served = self._what_was_served(postedit, translator) if mt and not old else None
        with workspace.without(id) if old else workspace.lock.reading():
            derived = derive(postedit, self.model, workspace, served)
        self.store.put_postedits([(postedit, {self.model.id: derived.to_json()})])
        self.catch_up()
        return id

    def learn_all(self, entries: Sequence[tuple[PostEdit, Mapping[str, str]]]) -> int:
        """One batch of an import, with any derived data by model. Counts the new and changed."""
        self.catch_up()
        completed = []
        for postedit, derived in entries:
            _require_text(postedit.source, postedit.target, "post-edit")
            if not parse_derived(derived.get(self.model.id)):
                workspace = self._replica[postedit.workspace]
                with workspace.lock.reading():
                    ours = derive(postedit, self.model, workspace)
                derived = {**derived, self.model.id: ours.to_json()}
            completed.append((postedit, derived))
        count = self.store.put_postedits(completed)
        self.catch_up()
        return count

    def forget(self, id: str, workspace: str = DEFAULT_WORKSPACE) -> bool:
        """Returns whether there was such a post-edit."""
        found = self.store.delete_postedit(workspace, id)
        self.catch_up()
        return found

    def add_terms(
        self, pairs: Sequence[tuple[str, str]], workspace: str = DEFAULT_WORKSPACE
    ) -> list[str]:
        """Returns their ids. A source term has one target: the newest."""
        terms = []
        for source, target in pairs:
            _require_text(source, target, "term")
            key = repr((*self.model.languages, check_text(source, "source").strip()))
            id = hashlib.sha256(key.encode()).hexdigest()[:32]
            terms.append(Term(id, *self.model.languages, source.strip(), target.strip(), workspace))
        self.store.put_terms(terms)
        self.catch_up()
        return [term.id for term in terms]

    def remove_term(self, id: str, workspace: str = DEFAULT_WORKSPACE) -> bool:
        found = self.store.delete_term(workspace, id)
        self.catch_up()
        return found

    def terms_in(self, text: str, workspace: str = DEFAULT_WORKSPACE) -> list[Term]:
        self.catch_up()
        memory, source = self._replica[workspace], Source(text, self.model.source_lang)
        with memory.lock.reading():
            return list(dict.fromkeys(hit.term for hit in memory.glossary.find(source)))

    def matches(
        self, text: str, context: Context = _NO_CONTEXT, limit: int = 5
    ) -> list[tuple[PostEdit, float]]:
        """The post-edits with the most similar sources, and their similarity from 0 to 1."""
        self.catch_up()
        workspace = self._replica[context.workspace]
        with workspace.lock.reading():
            words = Vocabulary(workspace.vocabulary).encode(
                Source(text, self.model.source_lang).forms
            )
            found = workspace.near_matches(words, context)[:limit]
        return [(m.segment.postedit, m.similarity) for m in found if m.similarity >= NEAR]

    def concordance(self, query: str, limit: int = 20) -> list[tuple[str, str]]:
        return self.model.concordance(query, limit)

    def _translator(self, context: Context) -> Translator:
        self.catch_up()
        workspace = self._replica[context.workspace]
        return Translator(self.model, self.settings, self._tuned, workspace, context, self._drafter)

    def _what_was_served(self, postedit: PostEdit, translator: Translator) -> Passage | None:
        """The k-best lists behind `mt`, searched again if they are no longer at hand."""
        if not self.settings.online_weights:
            return None
        if served := self._served.take((postedit.source, postedit.draft, postedit.context)):
            return served
        if len(cut(postedit.source, self.model.source_lang, lambda _: False)) > MAX_PIECES:
            return None
        return translator.translate(postedit.source, K_BEST, draft=postedit.draft)


def _require_text(source: str, target: str, what: str) -> None:
    for side, text in (("source", source), ("target", target)):
        if not text.strip():
            raise InputError(f"the {side} of a {what} cannot be empty")
