"""The online system: the one object that translates and learns for a workspace.

It knows no store. Learning has two steps, so that a caller can make a post-edit durable between
them: `derive` works out what the post-edit teaches, and `apply` puts that into effect.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from redraft.engine.learn.attribution import attribute, unplaced
from redraft.engine.learn.derive import derive
from redraft.engine.learn.update import K_BEST, MAX_PIECES
from redraft.engine.model.folder import Model
from redraft.engine.model.parameters import to_vector
from redraft.engine.settings import Settings
from redraft.engine.translate.draft import Drafter
from redraft.engine.translate.passage import Passage
from redraft.engine.translate.translator import Translator
from redraft.engine.wishes.judge import Fallible, Judge
from redraft.engine.wishes.wording import Wording
from redraft.memory.lesson import Derived, Lesson
from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace
from redraft.store.records import Change, Context, PostEdit, Preference, Record, Term
from redraft.text.cutting.outline import Outline
from redraft.text.preparing.source import Source
from redraft.text.words.address import Address


class OnlineSystem:
    """Thread-safe. Native code reads the workspace without the GIL, so it is behind a lock."""

    def __init__(
        self,
        model: Model,
        settings: Settings,
        drafter: Drafter | None = None,
        workspace_type: type[Workspace] = Workspace,
    ) -> None:
        self.model, self.settings = model, settings
        self.workspace = Locked(workspace_type(model.vocabulary, model.link_counts))
        self._drafter, self._tuned = drafter, to_vector(model.weights)
        self._preference_names: dict[str, str] = {}  # By id.

    def translator(self, context: Context, address: Address | None = None) -> Translator:
        """Translates in the scopes of `context`, with whatever has been learned by then."""
        return Translator(
            self.model, self.settings, self._tuned, self.workspace, context, self._drafter, address
        )

    def stored(self, id: str) -> PostEdit | None:
        with self.workspace.reading() as workspace:
            return lesson.postedit if (lesson := workspace.by_id.get(id)) else None

    def derive(self, postedit: PostEdit, served: Passage | None = None) -> Derived:
        """What a post-edit teaches. Nothing is changed yet.

        `served` holds the k-best lists behind its `mt`. Without them they are searched again.
        """
        is_revision = self.stored(postedit.id) is not None
        if is_revision or not self._needs_served(postedit, served):
            served = None
        elif served is None:
            translator = self.translator(postedit.context)
            served = translator.translate(postedit.source, K_BEST, draft=postedit.draft)
        text = postedit.mt or (served.text() if served else "")
        shown = Wording(text, self.model.target_lang) if text and self._drafter else None
        with self._without(postedit.id) if is_revision else self.workspace.reading() as workspace:
            derived = derive(postedit, self.model, workspace, served)
            swapped = unplaced(derived, shown, workspace) if shown and derived.rejected else []
        if not (swapped and shown and (drafter := self._drafter)):
            return derived

        def judge_for(text: str) -> Judge:
            return Fallible(partial(drafter.scorer, text, postedit.workspace))

        source = Source(postedit.source, self.model.source_lang)
        return attribute(derived, swapped, source, shown, judge_for)

    def align(self, postedit: PostEdit) -> Derived:
        """As `derive`, but with no search and no weight step, for imports and retrained models."""
        with self.workspace.reading() as workspace:
            return derive(postedit, self.model, workspace)

    def apply(self, sequence: int, postedit: PostEdit, derived: Derived) -> Lesson:
        """Learns a post-edit, in place of any with its id. `sequence` orders it among the rest."""
        with self.workspace.writing() as workspace:
            return _learn(workspace, sequence, postedit, derived)

    def follow(self, changes: Iterable[tuple[Change, Record | None, Derived | None]]) -> None:
        """Puts events of the log into effect, each with its record if that is ours to learn."""
        with self.workspace.writing() as workspace:
            for change, record, derived in changes:
                if isinstance(record, PostEdit) and derived:
                    _learn(workspace, change.sequence, record, derived)
                elif change.kind == "postedit":
                    workspace.remove(change.id)
                elif change.kind == "term":
                    workspace.glossary.remove(change.id)
                    if isinstance(record, Term):
                        workspace.glossary.add(record)
                elif isinstance(record, Preference):
                    self._preference_names[record.id] = record.name
                    workspace.preferences[record.name] = record.value
                elif name := self._preference_names.get(change.id):
                    workspace.preferences.pop(name, None)

    @contextmanager
    def _without(self, id: str) -> Iterator[Workspace]:
        """The wording that a post-edit replaces must have no say in how it is aligned."""
        with self.workspace.writing() as workspace, workspace.without(id):
            yield workspace

    def _needs_served(self, postedit: PostEdit, served: Passage | None) -> bool:
        """For a weight step, or to see what was changed in a neural draft that was not sent."""
        if not (self.settings.online_weights if postedit.mt else self._drafter):
            return False
        lang = self.model.source_lang
        pieces = served.pieces if served else Outline(postedit.source, lang).spans
        return len(pieces) <= MAX_PIECES


def _learn(workspace: Workspace, sequence: int, postedit: PostEdit, derived: Derived) -> Lesson:
    workspace.remove(postedit.id)
    lesson = Lesson.encode(sequence, postedit, derived, workspace.vocabulary)
    workspace.add(lesson)
    return lesson
