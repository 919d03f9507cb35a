"""Checks and scores the translations of one piece."""

import logging
from collections.abc import Sequence

from redraft.engine.aligner import Aligner
from redraft.engine.quality.comparison import Comparison
from redraft.engine.quality.estimator import Estimate, Origin, Reading, estimate, read
from redraft.engine.quality.lapses import Lapse, find_lapses
from redraft.engine.translate.request import Request
from redraft.text.cutting.wrapping import unwrap
from redraft.text.preparing.source import Source

_log = logging.getLogger(__name__)


class Assessor:
    def __init__(self, source: Source, request: Request) -> None:
        self._source, self._request, self._lang = source, request, request.model.target_lang
        name, vectors = request.context.workspace, request.encoders.vectors
        self.aligner = Aligner(source, request.model, request.workspace, vectors, name)
        self._lapses: dict[str, list[Lapse]] = {}

    def lapses(self, text: str) -> list[Lapse]:
        """The post-edits have no say, or a faulty one would vouch for itself."""
        if text not in self._lapses:
            untaught = self.aligner.by(self._request.untaught)
            self._lapses[text] = find_lapses(Comparison.of(untaught, text, self._lang))
        return self._lapses[text]

    def estimate(self, text: str, origin: Origin, draft: str) -> Estimate:
        """`draft` is the text before the engine changed it, or empty if that is not known."""
        if not (reading := self.read(text, origin)):
            return Estimate(1)
        is_corrected = draft not in ("", text) and self._words(draft) != self._words(text)
        return estimate(reading, self.lapses(text), is_corrected=is_corrected)

    def read(self, text: str, origin: Origin) -> Reading | None:
        """None if either side is empty."""
        pair = Comparison.of(self.aligner, text, self._lang)
        if not (pair.source.forms and pair.target.forms):
            return None
        tokens = self._scored(text) if origin != "grammar" and pair.cosines is not None else ()
        return read(pair, origin, self._request.workspace, self.aligner.senses, tokens)

    def _words(self, text: str) -> list[str]:
        """Without the paired tags, since to put those back corrects nothing."""
        return [token.surface for token in Source.of(text, self._lang).tokens]

    def _scored(self, text: str) -> Sequence[tuple[str, float]]:
        if not (drafter := self._request.drafter):
            return ()
        try:
            source = unwrap(self._source.text, self._source.lang)
            return drafter.token_scores(source, text, self._request.context.workspace)
        except Exception as error:  # The estimate can do without.
            _log.warning("The neural model could not score a text: %s", type(error).__name__)
            return ()
