"""Drafts for the engine: the baseline's, or an ensemble's for a workspace that adapted it."""

import threading
from functools import cached_property, lru_cache
from pathlib import Path

from redraft.neural.baseline import Baseline
from redraft.neural.ensemble import Ensemble, Network, load_network
from redraft.neural.quantized import QuantizedSearch
from redraft.neural.translator import Draft, Translator
from redraft.neural.versions import Version, Versions
from redraft.neural.vocabulary import Vocabulary

_ENSEMBLES_IN_MEMORY = 4
# An editor asks for the same draft again with each completion, and after each post-edit.
_DRAFTS_IN_MEMORY = 1024

_Adapted = tuple[Path, Version] | None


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
        self._vocabulary = Vocabulary(baseline, source_lang, target_lang)
        self._plain = Translator(
            self._vocabulary, QuantizedSearch(baseline, self._vocabulary, beam)
        )
        self._loading = threading.Lock()
        self._ensemble = lru_cache(_ENSEMBLES_IN_MEMORY)(self._load_ensemble)
        self._draft = lru_cache(_DRAFTS_IN_MEMORY)(self._make_draft)

    def draft(self, text: str, workspace: str) -> str:
        """Raises if the model gives no whole translation."""
        draft = self._draft(text, workspace, self._in_use(workspace))
        if draft.fault:
            raise RuntimeError(f"{self._baseline.name} {draft.fault}")
        return draft.text

    def translator(self, workspace: str) -> Translator:
        """For many texts at once, which is quicker than one by one."""
        return self._translator(self._in_use(workspace))

    def _in_use(self, workspace: str) -> _Adapted:
        if self._adapted is None:
            return None
        versions = Versions(self._adapted, workspace, *self._languages)
        return versions.in_use(self._baseline.fingerprint)

    def _make_draft(self, text: str, workspace: str, adapted: _Adapted) -> Draft:
        """The workspace is in the cache's key, lest a quick answer tell what another has asked."""
        return self._translator(adapted).translate([text])[0]

    def _translator(self, adapted: _Adapted) -> Translator:
        if adapted is None:
            return self._plain
        with self._loading:
            return self._ensemble(*adapted)

    @cached_property
    def _network(self) -> Network:
        return load_network(self._baseline.folder)

    def _load_ensemble(self, folder: Path, version: Version) -> Translator:
        members = (self._network, 1 - version.weight), (load_network(folder), version.weight)
        return Translator(self._vocabulary, Ensemble(*members, beam=self._beam))
