"""How much of a translation a translator will edit, and which words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from redraft.engine.quality import features
from redraft.engine.quality.comparison import Comparison, Floats
from redraft.engine.quality.lapses import Lapse
from redraft.engine.quality.regression import shipped
from redraft.language.morphology import morphology
from redraft.memory.lock import Locked
from redraft.memory.outcomes import Recent
from redraft.memory.workspace import Workspace
from redraft.text.tokens.token import Span

Origin = Literal["grammar", "neural", "outside"]  # Who drafted a translation. An LLM is outside.

_LEAST = 0.01  # Zero is kept for what a person has confirmed.
_DOUBTFUL = 0.4  # The chance of an edit from which a word is marked.
_MOST_MARKED = 0.25  # Of the words. More marks would point at nothing.


@dataclass(frozen=True, slots=True)
class Reading:
    """All that is known of a translation before it is edited."""

    pair: Comparison
    kind: str  # Its origin, and the models that have read it. Each kind has its own weights.
    keys: NDArray[np.uint32]
    columns: features.Columns
    recent: Recent


@dataclass(frozen=True, slots=True)
class Estimate:
    rate: float
    doubtful: Sequence[Span] = ()
    lapses: Sequence[Lapse] = ()
    # The rest is kept with the post-edit, to calibrate later estimates.
    layout: str = ""
    features: bytes = b""
    keys: bytes = b""
    partners: Sequence[int] = ()
    is_corrected: bool = False


def read(
    pair: Comparison,
    origin: Origin,
    workspace: Locked[Workspace],
    senses: bytes,
    tokens: Sequence[tuple[str, float]],
) -> Reading:
    """`senses` are the aligner's, and `tokens` a neural model's, if there is one."""
    back = pair.reversed
    keys, columns = features.word_keys(back), features.from_text(back)
    with workspace.reading() as memory:
        columns |= features.from_memory(back, memory)
        recent = memory.outcomes.recent()
    columns |= features.from_edits(back, keys, senses, recent)
    if tokens:
        columns |= features.from_model(back, tokens)
    kind = origin + "+encoder" * (pair.cosines is not None) + "+model" * bool(tokens)
    return Reading(pair, kind, keys, columns, recent)


def estimate(reading: Reading, lapses: Sequence[Lapse], *, is_corrected: bool) -> Estimate:
    pair, regression = reading.pair, shipped()[reading.kind]
    chances = regression.chances(reading.columns)
    packed = regression.pack(features.of_whole(pair, reading.columns, chances))
    layout = regression.layout(reading.kind)
    recent = reading.recent
    if layout not in recent.corrections:
        past = [it for it in recent.outcomes if it.layout == layout]
        recent.corrections[layout] = regression.correction(past)
    predicted = regression.predict(packed, recent.corrections[layout], is_corrected / len(chances))
    rate = round(min(max(predicted, _evident(reading, lapses), _LEAST), 1), 3)
    doubtful = _doubtful(pair, chances * rate / chances.mean())
    kept = layout, packed, reading.keys.tobytes(), pair.partners, is_corrected
    return Estimate(rate, doubtful, lapses, *kept)


def _evident(reading: Reading, lapses: Sequence[Lapse]) -> float:
    """The edit rate of mending only what is plainly wrong.

    A team whose drafts are good gives the regression no example of a bad one.
    """
    source, target = reading.pair.source, reading.pair.target
    lemmas = morphology(source.lang).lemmas
    is_left = (reading.columns["CopiedForeign"] > 0) & (reading.columns["Attested"] == 0)
    spellings = (target.text[slice(*target.spans[j])] for j in np.flatnonzero(is_left))
    left = sum(word.islower() and bool(lemmas(word)) for word in spellings)
    if source.words == target.words and not reading.columns["Attested"].any():
        left = int(target.is_word.sum())
    named = sum(len(lapse.subject.split()) for lapse in lapses)
    return (left + named) / len(target.forms)


def _doubtful(pair: Comparison, chances: Floats) -> list[Span]:
    chances = chances * pair.target.is_word
    worst = np.argsort(-chances, kind="stable")[: max(1, round(_MOST_MARKED * len(chances)))]
    return sorted({pair.target.spans[j] for j in worst if chances[j] >= _DOUBTFUL})
