"""A neural model as the engine uses it: the baseline, or the ensemble adapted to a workspace."""

import threading
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from redraft.native._native import Beam
from redraft.neural.guidance.continuer import Continuer
from redraft.neural.guidance.evidence import Evidence
from redraft.neural.guidance.features import FEATURES
from redraft.neural.guidance.reader import Reader
from redraft.neural.guidance.rewards import Choice, Rewards
from redraft.neural.guidance.writer import Writer
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.conversion import converted, converted_in_place
from redraft.neural.serving.ensemble import Ensemble, Member
from redraft.neural.serving.network import Network
from redraft.neural.serving.output import Output
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.serving.scorer import Scorer
from redraft.neural.serving.subwords import Subwords
from redraft.neural.serving.versions import Version, Versions

_ADAPTED_IN_MEMORY = 4
# An editor asks for the same draft again with each completion.
_DRAFTS_IN_MEMORY = 256


class NeuralDrafter:
    """Thread-safe. Looks for a new or rolled-back adaptation before every draft.

    The workspace is in the key of each cache, lest a quick answer tell what another holds.
    """

    def __init__(
        self,
        baseline: Baseline,
        languages: tuple[str, str],
        beam: Beam,
        weights: Mapping[str, float],
        adapted: Path | None = None,
        sibling: "NeuralDrafter | None" = None,
    ) -> None:
        """`weights` may hold tuned rewards, and `adapted` is the folder of adapted models.

        A `sibling` has loaded the same baseline, and shares its network and vocabulary.
        """
        self.name, self.rewards = baseline.name, Rewards(FEATURES, weights)
        self.baseline, self._languages = baseline, languages
        self._beam, self._adapted = beam, adapted
        self._subwords: Subwords = (
            sibling._subwords.for_pair(*languages) if sibling else Subwords(baseline, *languages)
        )
        self.folder = converted(baseline)
        self._network: Network = sibling._network if sibling else Network(self.folder)
        self._unadapted = Reader(Ensemble(self._subwords, Member(self._network)))
        self._loading = threading.Lock()
        self._adapted_reader = lru_cache(_ADAPTED_IN_MEMORY)(self._load_adapted)
        self._first_draft = lru_cache(_DRAFTS_IN_MEMORY)(self._write_first)

    def drafts(self, text: str, workspace: str, evidence: Evidence) -> Iterator[Output]:
        """The best translation of a sentence, and then others in case that is rejected."""
        reader = self._reader(workspace)
        yield (first := self._first_draft(text, workspace, evidence, reader))
        writer = self._writer(text, workspace, evidence, reader)
        # Where the evidence has overruled nothing, the unguided draft would be much the same.
        yield from writer.drafts(self._beam, skip=1 if first.steered else 2)

    def continuer(self, text: str, workspace: str, evidence: Evidence, draft: str) -> Continuer:
        return self._writer(text, workspace, evidence, self._reader(workspace)).continuer(draft)

    def scorer(self, text: str, workspace: str) -> Scorer:
        return Scorer(text, self._reader(workspace).ensemble, workspace)

    def token_scores(self, text: str, translation: str, workspace: str) -> list[tuple[str, float]]:
        return self.scorer(text, workspace).by_token(translation)

    def choices_in(self, text: str, evidence: Evidence, reference: str) -> list[Choice]:
        """What the rewards are tuned on."""
        return list(self._writer(text, "", evidence, self._unadapted).choices_in(reference))

    def unguided(self, workspace: str) -> Pipeline:
        return self._reader(workspace).ensemble.unguided(self._beam)

    def _write_first(self, text: str, workspace: str, evidence: Evidence, reader: Reader) -> Output:
        return next(self._writer(text, workspace, evidence, reader).drafts(self._beam))

    def _writer(self, text: str, workspace: str, evidence: Evidence, reader: Reader) -> Writer:
        return Writer(text, evidence, reader, self.rewards if evidence.steers else None, workspace)

    def _reader(self, workspace: str) -> Reader:
        if self._adapted is not None:
            versions = Versions(self._adapted, workspace, *self._languages)
            if in_use := versions.in_use(self.baseline.fingerprint):
                with self._loading:
                    return self._adapted_reader(*in_use)
        return self._unadapted

    def _load_adapted(self, folder: Path, version: Version) -> Reader:
        adapted = Member(Network(converted_in_place(folder)), version.weight)
        return Reader(Ensemble(self._subwords, Member(self._network, 1 - version.weight), adapted))
