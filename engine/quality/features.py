"""What tells that a word of a translation will be edited, and how much of the whole will be."""

import math
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from redraft.engine.quality.comparison import Comparison, Floats
from redraft.language.morphology import morphology
from redraft.memory.outcomes import Recent
from redraft.memory.workspace import Workspace

Columns = dict[str, Floats]  # By feature, its value for each word of the translation.

_WARM = 1000  # After so many words, it begins to tell that a word is new to the workspace.
_MOST_SURPRISE = 5  # In nats. Beyond this, a model only shows that it does not know a term.


def word_keys(back: Comparison) -> NDArray[np.uint32]:
    """For each word, what it has a record under: beside either neighbour, and for its source.

    `back` is the reversed comparison.
    """
    words, sources = ["", *back.source.words, ""], back.target.words
    keys = [
        (f"{words[j]} {word}>", f"<{word} {words[j + 2]}", f"{sources[i]}={word[:5]}")
        for j, (word, i) in enumerate(zip(back.source.words, back.partners, strict=True))
    ]
    return np.array([[crc32(key.encode()) for key in row] for row in keys], "<u4")


def from_text(back: Comparison) -> Columns:
    side, sources = back.source, set(back.target.words)
    lemmas = morphology(side.lang).lemmas
    is_copy = side.is_word & [word in sources for word in side.words]
    is_unlisted = np.array([not lemmas(word) for word in side.words])
    places = np.arange(len(side.words)) / max(len(side.words) - 1, 1)
    columns = {
        "Content": side.is_content,
        "Mark": ~side.is_word,
        "Letters": np.minimum([len(word) for word in side.words], 16) / 8,
        "Copied": is_copy,
        "CopiedForeign": is_copy & is_unlisted,
        "Unlisted": side.is_word & ~is_copy & is_unlisted,
        "Sure": back.is_sure,
        "Moved": np.minimum(abs(np.divide(back.partners, len(back.target.words)) - places), 0.5),
    }
    if back.cosines is not None:
        cosines = back.cosines.max(1)
        columns |= {"Cosine": cosines, "NextCosine": _beside(cosines), "Beaten": back.shortfalls}
    return {name: np.asarray(values, float) for name, values in columns.items()}


def from_memory(back: Comparison, workspace: Workspace) -> Columns:
    """How far the bitext and the post-edits bear each word out."""
    lexicon, model, find = workspace.lexicon, workspace.language_model, workspace.known
    words = [find(form) or 0 for form in back.source.forms]
    rows = []
    for j, (word, i) in enumerate(zip(words, back.partners, strict=True)):
        source = find(back.target.forms[i]) or 0
        uses = lexicon.source_count(source) if source else 0
        together = lexicon.count(source, word) if source and word else 0
        seen = lexicon.target_count(word) if word else 0
        alone = model.probability([], word) if word else 0
        after = model.probability([words[j - 1]], word) if alone and j and words[j - 1] else 0
        rows.append(
            (together / (uses + 1), (uses - together) / (uses + 1), seen / (seen + 3), after**0.5)
        )
    attested, rivalled, familiar, fluent = np.array(rows).T
    is_content, known = back.source.is_content, workspace.outcomes.recent().words
    return {
        "Attested": attested * is_content,
        "Rivalled": rivalled * is_content,
        "Familiar": familiar,
        "New": (familiar == 0) * known / (known + _WARM),
        "Fluent": fluent,
    }


def from_edits(
    back: Comparison, keys: NDArray[np.uint32], senses: bytes, recent: Recent
) -> Columns:
    """What this team has done with such words."""
    after, before, translation = recent.by_key(keys).T
    columns = {"EditedAfter": after, "EditedBefore": before, "EditedTranslation": translation}
    if back.cosines is not None:
        alike = recent.by_sense(senses, len(back.target.forms))[back.partners]
        columns |= {"EditedSense": alike, "NextEditedSense": _beside(alike)}
    return columns


def from_model(back: Comparison, tokens: Sequence[tuple[str, float]]) -> Columns:
    """`tokens` are a neural model's spelling of the translation, with their log-probabilities.

    It spells numbers and tags in its own way, and those get the mean.
    """
    surprises = np.minimum([-log_prob for _, log_prob in tokens], _MOST_SURPRISE)
    by_letter = surprises.repeat([max(len(piece), 1) for piece, _ in tokens]).tolist()
    spelled, text = "".join(piece or " " for piece, _ in tokens), back.source.text
    worst, at, mean = [], 0, surprises.mean()
    for start, end in back.source.spans:
        found = spelled.find(text[start:end], at, at + end - start + 20)
        at = at if found < 0 else found + end - start
        worst.append(mean if found < 0 else max([0, *by_letter[found:at]]))
    return {
        "Surprise": np.array(worst) / _MOST_SURPRISE,
        "NextSurprise": _beside(np.array(worst)) / _MOST_SURPRISE,
        "MeanSurprise": np.full(len(worst), mean / _MOST_SURPRISE),
    }


def of_whole(pair: Comparison, columns: Columns, chances: Floats) -> dict[str, float]:
    """`chances` are those that each word is edited."""
    source, size = pair.source, len(chances)
    own = {name: it for name, it in columns.items() if not name.startswith("Next")}
    means = dict(zip(own, np.mean([*own.values()], axis=1), strict=True))
    whole = {
        "Chance": chances.mean(),
        "Length": math.log(size),
        "Brevity": 1 / size,
        "Growth": math.log(size / len(source.forms)),
        "Sentence": not source.is_word[-1],
        "NounStrings": (source.is_content[1:] & source.is_content[:-1]).sum() / len(source.forms),
        "SourceSure": pair.is_sure.mean(),
    }
    return {name: float(value) for name, value in (whole | means).items()}


def _beside(values: Floats) -> Floats:
    """The mean of each value's two neighbours."""
    padded = np.concatenate([values[:1], values, values[-1:]])
    return (padded[:-2] + padded[2:]) / 2
