"""A neural model as the engine uses it: the baseline, or the ensemble adapted to a workspace."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from redraft.neural.guidance.evidence import Evidence
from redraft.neural.guidance.guide import FEATURES
from redraft.neural.guidance.rewards import Choice, Rewards
from redraft.neural.guidance.writer import Writer
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.conversion import converted, converted_in_place
from redraft.neural.serving.ensemble import Ensemble
from redraft.neural.serving.examples import encode_pair
from redraft.neural.serving.network import Network
from redraft.neural.serving.output import Output
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.serving.scorer import Scorer
from redraft.neural.serving.search import Beam
from redraft.neural.serving.subwords import Subwords
from redraft.neural.serving.tree import Member
from redraft.neural.serving.versions import Version, Versions

_ADAPTED_IN_MEMORY = 4
# An editor asks for the same draft again with each completion.
_DRAFTS_IN_MEMORY = 256
_PRECEDENTS_IN_MEMORY = 4096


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
        self._unadapted = Ensemble(self._subwords, Member(self._network))
        self._loading = threading.Lock()
        self._adapted_ensemble = lru_cache(_ADAPTED_IN_MEMORY)(self._load_adapted)
        self._first_draft = lru_cache(_DRAFTS_IN_MEMORY)(self._write_first)
        self._precedent = lru_cache(_PRECEDENTS_IN_MEMORY)(self._read)

    def drafts(self, text: str, workspace: str, evidence: Evidence) -> Iterator[Output]:
        """The best translation of a sentence, and then others in case that is rejected."""
        ensemble = self._ensemble(workspace)
        yield self._first_draft(text, workspace, evidence, ensemble)
        writer = self._writer(text, workspace, evidence, ensemble)
        yield from islice(writer.drafts(self._beam), 1, None)

    def complete(
        self, text: str, workspace: str, evidence: Evidence, typed: str, draft: str
    ) -> str | None:
        """What follows `typed` in place of `draft`, or None if the model cannot go on from it."""
        writer = self._writer(text, workspace, evidence, self._ensemble(workspace))
        return writer.complete(typed, draft)

    def scorer(self, text: str, workspace: str) -> Scorer:
        return Scorer(text, self._ensemble(workspace), workspace)

    def choices_in(self, text: str, evidence: Evidence, reference: str) -> list[Choice]:
        """What the rewards are tuned on."""
        return list(self._writer(text, "", evidence, self._unadapted).choices_in(reference))

    def unguided(self, workspace: str) -> Pipeline:
        return self._ensemble(workspace).unguided(self._beam)

    def _write_first(
        self, text: str, workspace: str, evidence: Evidence, ensemble: Ensemble
    ) -> Output:
        return next(self._writer(text, workspace, evidence, ensemble).drafts(self._beam))

    def _writer(self, text: str, workspace: str, evidence: Evidence, ensemble: Ensemble) -> Writer:
        read = partial(self._precedent, workspace)
        rewards = self.rewards if evidence.steers else None
        return Writer(text, evidence, ensemble, read, rewards, workspace)

    def _read(self, workspace: str, source: str, target: str) -> Sequence[int] | None:
        example = encode_pair(source, target, self._subwords)
        return example[1] if example else None

    def _ensemble(self, workspace: str) -> Ensemble:
        if self._adapted is not None:
            versions = Versions(self._adapted, workspace, *self._languages)
            if in_use := versions.in_use(self.baseline.fingerprint):
                with self._loading:
                    return self._adapted_ensemble(*in_use)
        return self._unadapted

    def _load_adapted(self, folder: Path, version: Version) -> Ensemble:
        adapted = Member(Network(converted_in_place(folder)), version.weight)
        return Ensemble(self._subwords, Member(self._network, 1 - version.weight), adapted)
