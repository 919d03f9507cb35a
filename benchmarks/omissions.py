"""How many omissions and changed negations the checks find, and how many sound pairs they flag.

    python -m benchmarks.omissions FILE... [--fit engine/quality/gap_weights.json [--only FEATURE]]

A file is named for its pair, and has a JSON object with `source` and `target` on each line. Four
words in a row are taken out of each target of eight or more. For an addition, they are taken out
of the source. With `--fit`, the files' licences must allow shipping the weights. With `--only`,
the weight of one feature is fitted, and the rest stay as they are.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer

from benchmarks.estimate_weights import fit_logistic
from benchmarks.postedits import languages_of
from benchmarks.streams import print_header, print_row
from redraft.engine import Context, Engine, Model
from redraft.engine.aligner import Aligner
from redraft.engine.quality.comparison import Comparison, Floats
from redraft.engine.quality.gaps import Gap
from redraft.engine.quality.lapses import WEIGHTS
from redraft.language.facts import language
from redraft.neural import AUTO
from redraft.neural.encoders.loading import open_encoders
from redraft.text.preparing.source import Source

Example = tuple[dict[str, float], bool]  # The features of a gap, and whether words were taken out.

_TAKEN = 4
_ALARMS = 0.035  # The share of sound translations that may be flagged.
_FREEDOM = "Bias", "Length", "Nearness", "Unlinked", "UnsureElsewhere", "WordLength"
_CHECKS = "omission", "addition", "negation"


def main(
    files: list[Path], fit: Path | None = None, only: str = "", segments: int | None = None
) -> None:
    if fit:
        chance = random.Random(1)
        examples = [example for file in files for example in _examples(file, chance)]
        weights = fit_one(examples, only) if only else fit_weights(examples)
        fit.write_text(json.dumps(weights, indent=2) + "\n")
        return
    print_header("Stream", *(f"{it}, {what} %" for it in _CHECKS for what in ("found", "false")))
    for file in files:
        counts = count(_engine(file), _pairs(file)[:segments])
        shares = (
            100 * counts[check, kind] / max(counts[total], 1)
            for check in _CHECKS
            for kind, total in (("found", check), ("false", "sound"))
        )
        print_row(file.stem, *(f"{share:.1f}" for share in shares))


def count(engine: Engine, pairs: list[tuple[str, str]]) -> Counter[object]:
    counts, chance = Counter[object](), random.Random(0)
    negations = language(engine.model.target_lang).negations
    for source, target in pairs:
        counts.update(["sound", *{(it.check, "false") for it in engine.check(source, target)}])
        affirmed = [word for word in target.split() if word.lower() not in negations]
        spoiled = {
            "omission": (source, cut(target, chance)),
            "addition": (cut(source, chance), target),
            "negation": (source, " ".join(affirmed) * (affirmed != target.split())),
        }
        for check, pair in spoiled.items():
            if all(pair):
                counts[check] += 1
                counts[check, "found"] += any(it.check == check for it in engine.check(*pair))
    return counts


def cut(text: str, chance: random.Random) -> str:
    """Empty if the text is too short."""
    if len(words := text.split()) < 2 * _TAKEN:
        return ""
    start = chance.randrange(len(words) - _TAKEN + 1)
    return " ".join(words[:start] + words[start + _TAKEN :])


def fit_weights(examples: list[Example]) -> dict[str, float]:
    """The bar is then set by quantile regression, so that free translations are flagged no more."""
    names = list(examples[0][0])
    rows = np.array([list(features.values()) for features, _ in examples])
    is_cut = np.array([label for _, label in examples])
    weights, free = fit_logistic(rows, is_cut, 0.5), [names.index(name) for name in _FREEDOM]
    weights[free] -= _quantile(rows[~is_cut][:, free], rows[~is_cut] @ weights, 1 - _ALARMS)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def fit_one(examples: list[Example], name: str) -> dict[str, float]:
    """The feature is weighed against the sum of the others, so the bar stays where it is."""
    others = {each: weight for each, weight in WEIGHTS.items() if each != name}
    rows = [(it[name], sum(it[each] * others[each] for each in others), 1) for it, _ in examples]
    own, scale, _ = fit_logistic(np.array(rows), np.array([label for _, label in examples]), 0.5)
    return WEIGHTS | {name: round(float(own / scale), 2)}


def _quantile(rows: Floats, values: Floats, share: float) -> Floats:
    """By iteratively reweighted least squares."""
    weights = np.ones(len(rows))
    for _ in range(200):
        slopes = np.linalg.solve((rows.T * weights) @ rows, (rows.T * weights) @ values)
        errors = values - rows @ slopes
        weights = np.where(errors > 0, share, 1 - share) / np.maximum(abs(errors), 1e-3)
    return slopes


def _examples(file: Path, chance: random.Random) -> Iterator[Example]:
    request = _engine(file).system("default").translator(Context())
    model, vectors = request.model, request.encoders.vectors
    for source, target in _pairs(file):
        aligner = Aligner(Source(source, model.source_lang), model, request.untaught, vectors, "")
        for text in filter(None, (target, cut(target, chance))):
            gap = Gap(Comparison.of(aligner, text, model.target_lang))
            yield gap.features(), text != target


def _engine(file: Path) -> Engine:
    return Engine(Model.empty(*languages_of(file)), encoders=open_encoders(AUTO, has_drafter=True))


def _pairs(file: Path) -> list[tuple[str, str]]:
    rows = map(json.loads, file.read_text("utf-8").rstrip("\n").split("\n"))
    return [(row["source"], row["target"]) for row in rows]


if __name__ == "__main__":
    typer.run(main)
