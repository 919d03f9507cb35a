"""The online system: the one object that translates and learns for a workspace.

It knows no store. Learning has two steps, so that a caller can make a post-edit durable between
them: `derive` works out what the post-edit teaches, and `apply` puts that into effect.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import structs

from redraft.engine.aligner import Aligner
from redraft.engine.learn.derive import Reading, derive
from redraft.engine.learn.outcome import outcome_of, revised
from redraft.engine.learn.trials import Trials
from redraft.engine.learn.update import K_BEST, MAX_PIECES, weight_step
from redraft.engine.model.corpus import corpus_of
from redraft.engine.model.folder import Model
from redraft.engine.model.parameters import to_vector
from redraft.engine.quality.estimator import Origin
from redraft.engine.settings import Settings
from redraft.engine.translate.assessing import Assessor
from redraft.engine.translate.draft import Drafter
from redraft.engine.translate.passage import Passage
from redraft.engine.translate.translator import Translator
from redraft.language.address import Address
from redraft.language.segmenters import segmentation
from redraft.memory.lesson import VERSION, Derived, Lesson, Outcome
from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.neural.encoders.loading import NO_ENCODERS, Encoders
from redraft.store.records import Change, Context, PostEdit, Preference, Record, Term
from redraft.text.cutting.outline import Outline
from redraft.text.preparing.source import Source
from redraft.text.words.forms import join_forms

_FEW_PAIRS = 1000
_MOST_ESTIMATED = 200  # Tokens. A longer post-edit is no sentence, and would mislead the estimates.


class OnlineSystem:
    """Thread-safe. Native code reads the workspace without the GIL, so it is behind a lock."""

    def __init__(
        self,
        model: Model,
        settings: Settings,
        drafter: Drafter | None = None,
        encoders: Encoders = NO_ENCODERS,
        workspace_type: type[Workspace] = Workspace,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        """Systems that are to share a memory must be given one `vocabulary`."""
        self.model, self.settings = model, settings
        self.corpus = corpus_of(model, settings)
        words, is_common = vocabulary or model.vocabulary, vocabulary is not None
        self.workspace = Locked(
            workspace_type(words, model.link_counts, self.corpus, is_common=is_common)
        )
        self._drafter, self._encoders = drafter, encoders
        self._segmentation = segmentation(model.languages)
        self._tuned = to_vector(model.weights)
        self._preference_names: dict[str, str] = {}  # By id.

    def translator(self, context: Context, address: Address | None = None) -> Translator:
        """Translates in the scopes of `context`, with whatever has been learned by then."""
        known = self.model, self.settings, self._tuned, self.workspace, context
        return Translator(*known, self._drafter, address, encoders=self._encoders)

    def read_also(self, systems: Sequence["OnlineSystem"]) -> None:
        """From now on it translates with what these have learned too, and with no others."""
        if (shared := tuple(it.workspace for it in systems)) != self.workspace.shared:
            with self.workspace.writing() as workspace:
                workspace.read_also([it.unshared() for it in shared])
                self.workspace.shared = shared

    def lent(self, id: str) -> PostEdit | None:
        """A shared post-edit or a pair of the corpus, by the id that a translation gives it."""
        if pair := self.corpus.named(id):
            return pair.postedit
        with self.workspace.reading() as workspace:
            return lesson.postedit if (lesson := workspace.by_id.get(id)) and lesson.depth else None

    def stored(self, id: str) -> PostEdit | None:
        with self.workspace.reading() as workspace:
            return lesson.postedit if (lesson := workspace.own.get(id)) else None

    def derive(self, postedit: PostEdit, served: Passage | None = None) -> Derived:
        """What a post-edit teaches. Nothing is changed yet.

        `served` holds the k-best lists behind its `mt`. Without them they are searched again.
        """
        is_revision = self.stored(postedit.id) is not None
        outcome = self._outcome(postedit, served)
        if is_revision or not self._needs_served(postedit, served):
            served = None
        elif served is None:
            translator = self.translator(postedit.context)
            served = translator.translate(postedit.source, K_BEST, draft=postedit.draft)
        reading = self.read(postedit, self._first_draft(postedit) or _draft(postedit, served))
        with self._without(postedit.id) if is_revision else self.workspace.reading() as workspace:
            derived = derive(reading, workspace)
            tried = Trials(reading, derived, workspace).stored()
        takes_step = served and postedit.mt and self.settings.online_weights and derived.target
        step = weight_step(served, derived.target) if served and takes_step else {}
        return structs.replace(derived, trials=tried, step=step, outcome=outcome)

    def align(self, postedit: PostEdit, earlier: Derived | None = None) -> Derived:
        """As `derive`, but with no search, trial or step, for imports and retrained models.

        What was derived from the post-edit `earlier` is kept where it cannot be found again.
        """
        reading = self.read(postedit, _draft(postedit, None) or _earlier_draft(earlier))
        with self.workspace.reading() as workspace:
            derived = derive(reading, workspace)
        if not earlier:
            return derived
        kept = {"step": earlier.step, "trials": earlier.trials, "outcome": earlier.outcome}
        derived = structs.replace(derived, **kept)
        if derived.draft or derived.target != earlier.target:
            return derived
        return structs.replace(derived, changed=earlier.changed, deliberate=earlier.deliberate)

    def is_stale(self, postedit: PostEdit, derived: Derived, known: int) -> bool:
        """Whether it would be aligned better now, as the next after so many `known` post-edits."""
        if derived.version < VERSION or derived.segmentation != self._segmentation:
            return True
        return bool(derived.source) and not derived.senses and self._needs_encoder(postedit, known)

    def read(self, postedit: PostEdit, draft: str) -> Reading:
        with self.workspace.reading() as workspace:
            known = len(workspace.by_id)
        vectors = self._encoders.vectors if self._needs_encoder(postedit, known) else None
        source = Source.of(postedit.source, self.model.source_lang)
        aligner = Aligner(source, self.model, self.workspace, vectors, postedit.workspace)
        return Reading.of(postedit, draft, aligner, self.model.target_lang)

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

    def _outcome(self, postedit: PostEdit, served: Passage | None) -> Outcome | None:
        """What the translator made of the translation that was shown, beside its estimate."""
        lang, shown = self.model.target_lang, postedit.mt
        with self.workspace.reading() as workspace:
            old = workspace.own.get(postedit.id)
            is_recalled = workspace.exact.find(postedit.source, postedit.context) is not None
        is_same = old and (old.postedit.source, old.postedit.mt) == (postedit.source, shown)
        if old and old.outcome and is_same:
            return revised(old.outcome, shown or "", postedit.target, lang)
        if not shown or is_recalled:
            return None
        source = Source.of(postedit.source, self.model.source_lang)
        if max(len(source.tokens), len(Source.of(shown, lang).tokens)) > _MOST_ESTIMATED:
            return None
        is_served = served and len(served.pieces) == 1 and served.pieces[0].text == shown.strip()
        if not (served and is_served and (estimate := served.pieces[0].estimate)):
            own: Origin = "neural" if self._drafter else "grammar"
            assessor = Assessor(source, self.translator(postedit.context))
            draft = postedit.draft or ""
            estimate = assessor.estimate(shown, "outside" if draft else own, draft)
        return outcome_of(estimate, shown, postedit.target, lang)

    def _first_draft(self, postedit: PostEdit) -> str:
        """A post-edit that is saved again keeps its draft, which could not be made again now."""
        with self.workspace.reading() as workspace:
            old = workspace.own.get(postedit.id)
            if not old or postedit.draft or old.postedit.source != postedit.source:
                return ""
            is_same = postedit.mt in (None, old.postedit.mt)
            return join_forms(workspace.vocabulary.decode(old.draft)) if is_same else ""

    def _needs_encoder(self, postedit: PostEdit, known: int) -> bool:
        """An import would take twenty times as long with it, and soon has counts enough without."""
        if not self._encoders.vectors:
            return False
        pairs = known + self.model.manifest.sizes.get("pairs", 0)
        return not postedit.is_imported or pairs < _FEW_PAIRS

    def _needs_served(self, postedit: PostEdit, served: Passage | None) -> bool:
        """For a weight step, or to see what was changed in a draft that was not sent."""
        needs_draft = self.settings.corrections and not postedit.draft
        if not (needs_draft or (postedit.mt and self.settings.online_weights)):
            return False
        lang = self.model.source_lang
        pieces = served.pieces if served else Outline(postedit.source, lang).spans
        return len(pieces) <= MAX_PIECES


def _draft(postedit: PostEdit, served: Passage | None) -> str:
    """The translation before any correction. Our own counts only if it led to what was shown."""
    is_ours = served and postedit.mt in (None, served.text())
    return postedit.draft or (served.draft() if served and is_ours else postedit.mt or "")


def _earlier_draft(earlier: Derived | None) -> str:
    return join_forms(earlier.draft) if earlier else ""


def _learn(workspace: Workspace, sequence: int, postedit: PostEdit, derived: Derived) -> Lesson:
    workspace.remove(postedit.id)
    lesson = Lesson.encode(sequence, postedit, derived, workspace.vocabulary)
    workspace.add(lesson)
    return lesson
