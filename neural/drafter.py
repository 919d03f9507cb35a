"""Drafts for the engine: the baseline's or an adapted ensemble's, guided by any precedents."""

import threading
from functools import cached_property, lru_cache, partial
from pathlib import Path

import torch

from redraft.neural.guidance.guide import FEATURES, Reader
from redraft.neural.guidance.precedent import Precedents
from redraft.neural.guidance.rewards import Rewards
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.ctranslate import CTranslateGenerator
from redraft.neural.serving.ensemble import Ensemble, Network, load_network
from redraft.neural.serving.int8 import to_int8
from redraft.neural.serving.pipeline import Output, Pipeline
from redraft.neural.serving.search import Generator
from redraft.neural.serving.subwords import Subwords
from redraft.neural.serving.versions import Version, Versions

_ADAPTED_IN_MEMORY = 4
# An editor asks for the same draft again with each completion, and after each post-edit.
_DRAFTS_IN_MEMORY = 1024

_Adapted = tuple[Path, Version] | None
_NO_PRECEDENTS = Precedents()


class NeuralDrafter:
    """Thread-safe. Looks for a new or rolled-back adaptation before every draft."""

    def __init__(
        self,
        baseline: Baseline,
        source_lang: str,
        target_lang: str,
        adapted: Path | None = None,
        *,
        beam: int = 1,
    ) -> None:
        self._baseline, self._adapted, self._beam = baseline, adapted, beam
        self._languages = source_lang, target_lang
        self._vocabulary = Subwords(baseline, source_lang, target_lang)
        self._plain = CTranslateGenerator(baseline, self._vocabulary, beam)
        self._loading = threading.Lock()
        self._adapted_reader = lru_cache(_ADAPTED_IN_MEMORY)(self._load_adapted)
        self._draft = lru_cache(_DRAFTS_IN_MEMORY)(self._make_draft)

    def draft(self, text: str, workspace: str, precedents: Precedents = _NO_PRECEDENTS) -> str:
        """Raises if the model gives no whole translation."""
        draft = self._draft(text, workspace, precedents, self._in_use(workspace))
        if draft.fault:
            raise RuntimeError(f"{self._baseline.name} {draft.fault}")
        return draft.text

    def translator(self, workspace: str) -> Pipeline:
        """For many texts at once, unguided, which is quicker than one by one."""
        return Pipeline(self._vocabulary, self._unguided(self._in_use(workspace)))

    def _in_use(self, workspace: str) -> _Adapted:
        if self._adapted is None:
            return None
        versions = Versions(self._adapted, workspace, *self._languages)
        return versions.in_use(self._baseline.fingerprint)

    def _make_draft(
        self, text: str, workspace: str, precedents: Precedents, adapted: _Adapted
    ) -> Output:
        """The workspace is in the cache's key, lest a quick answer tell what another has asked."""
        searches = [self._unguided(adapted)]
        if precedents.postedits:
            reader = self._reader(adapted)
            if guide := reader.guide(precedents, workspace):
                searches.insert(0, partial(reader.ensemble, rescore=guide.rescorer(self._rewards)))
        for search in searches:  # A guide may lead the model astray where it would manage alone.
            [draft] = Pipeline(self._vocabulary, search).translate([text])
            if not draft.fault:
                break
        return draft

    def _unguided(self, adapted: _Adapted) -> Generator:
        return self._reader(adapted).ensemble if adapted else self._plain

    def _reader(self, adapted: _Adapted) -> Reader:
        """In torch, since CTranslate2 neither mixes models nor lets a search be steered."""
        with self._loading:
            return self._adapted_reader(*adapted) if adapted else self._baseline_reader

    @cached_property
    def _rewards(self) -> Rewards:
        return Rewards.load(FEATURES)

    @cached_property
    def _network(self) -> Network:
        torch.set_num_threads(1)  # As in CTranslate2, each request keeps to one core.
        return to_int8(load_network(self._baseline.folder))

    @cached_property
    def _baseline_reader(self) -> Reader:
        return Reader(self._vocabulary, Ensemble((self._network, 1), beam=self._beam))

    def _load_adapted(self, folder: Path, version: Version) -> Reader:
        adapted = to_int8(load_network(folder))
        members = (self._network, 1 - version.weight), (adapted, version.weight)
        return Reader(self._vocabulary, Ensemble(*members, beam=self._beam))
