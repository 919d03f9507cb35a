"""Fits the weights that `expected_edit_rate` starts from.

    python -m benchmarks.estimate_weights engine/quality/weights.json --outside FILE --own FILE

Both options may be repeated. The files are as for `benchmarks.postedits`, and their licences must
allow shipping the weights.
The drafts of the `--outside` files are scored as they are. The `--own` files are drafted anew, by
the grammar and by the neural model. Each segment is read before it is learned.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from msgspec import json, structs

from benchmarks.postedits import languages_of, read_postedits
from redraft.cli.neural import choose_drafter
from redraft.engine import Context, Model, Settings
from redraft.engine.learn.outcome import outcome_of
from redraft.engine.online import OnlineSystem
from redraft.engine.quality.comparison import Floats
from redraft.engine.quality.estimator import Estimate, Origin, Reading
from redraft.engine.quality.features import of_whole
from redraft.engine.quality.regression import Feature, Regression, logistic
from redraft.engine.translate.assessing import Assessor
from redraft.memory.lesson import Outcome
from redraft.neural import AUTO
from redraft.neural.encoders.loading import NO_ENCODERS, open_encoders
from redraft.store.records import PostEdit
from redraft.text.preparing.source import Source

_WORD_PENALTY, _PENALTY = 10, 200
_STEADY = 0.02  # Added to each deviation, since a feature may vary more in other work.


class Example(NamedTuple):
    reading: Reading
    outcome: Outcome
    stream: str


def main(
    out: Path,
    outside: Annotated[list[Path], typer.Option()],
    own: Annotated[list[Path], typer.Option()],
    neural_segments: Annotated[int, typer.Option(help="Of each file, since they are slow.")] = 150,
) -> None:
    by_kind = defaultdict(list)
    runs: list[tuple[Origin, list[Path], int | None]] = [
        ("outside", outside, None),
        ("grammar", own, None),
        ("neural", own, neural_segments),
    ]
    for origin, files, segments in runs:
        for example in (it for file in files for it in gather(file, origin, segments)):
            by_kind[example.reading.kind].append(example)
    fitted = {kind: fit(examples) for kind, examples in sorted(by_kind.items())}
    lines = (f'"{kind}": {json.encode(each).decode()}' for kind, each in fitted.items())
    out.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def gather(file: Path, origin: Origin, segments: int | None) -> Iterator[Example]:
    """Each translation as it reads with all the models, with the encoder, and with neither."""
    model = Model.empty(*languages_of(file))
    can_draft = origin == "neural" or (origin == "outside" and model.source_lang == "en")
    drafter = choose_drafter(AUTO, model, None) if can_draft else None
    full = OnlineSystem(model, Settings(), drafter, open_encoders(AUTO, has_drafter=True))
    bare = OnlineSystem(model, Settings(), None, NO_ENCODERS)
    for n, row in enumerate(read_postedits(file)[:segments]):
        shown = row.draft or ""
        if origin != "outside":
            passage = full.translator(Context()).translate(row.source, 1)
            shown = "" if passage.confirmed else passage.text()
        postedit = PostEdit(str(n), *model.languages, row.source, row.target, mt=shown)
        for system in full, bare:
            source, translator = Source(row.source, model.source_lang), system.translator(Context())
            outcome = None
            if reading := Assessor(source, translator).read(shown, origin):
                known = Estimate(0, keys=reading.keys.tobytes(), partners=reading.pair.partners)
                outcome = outcome_of(known, shown, row.target, model.target_lang)
            if reading and outcome:
                yield from (Example(it, outcome, file.name) for it in _with_and_without(reading))
            system.apply(n, postedit, structs.replace(system.align(postedit), outcome=outcome))


def _with_and_without(reading: Reading) -> Iterator[Reading]:
    """What the neural model has said."""
    yield reading
    if reading.kind.endswith("+model"):
        columns = {name: it for name, it in reading.columns.items() if "Surprise" not in name}
        yield replace(reading, kind=reading.kind.removesuffix("+model"), columns=columns)


def fit(examples: list[Example]) -> Regression:
    """Each stream has a level of its own, since some teams edit far more than others."""
    _, streams = np.unique([it.stream for it in examples], return_inverse=True)
    levels, names = np.eye(streams.max() + 1)[streams], list(examples[0].reading.columns)
    words = np.vstack([np.column_stack(list(it.reading.columns.values())) for it in examples])
    word_levels = np.repeat(levels, [len(it.outcome.edited) for it in examples], axis=0)
    edited = np.frombuffer(b"".join(it.outcome.edited for it in examples), np.uint8)
    weights = fit_logistic(np.hstack([words, 10 * word_levels]), edited, _WORD_PENALTY).round(3)
    bias = round(float(10 * weights[len(names) :] @ levels.mean(0)), 3)
    regression = Regression(bias, dict(zip(names, weights.tolist(), strict=False)), 0, {})

    readings = (it.reading for it in examples)
    wholes = [of_whole(it.pair, it.columns, regression.chances(it.columns)) for it in readings]
    rows = np.array([list(whole.values()) for whole in wholes])
    rates = np.array([it.outcome.rate for it in examples])
    centred = rows - levels @ (levels.T @ rows / levels.sum(0)[:, None])
    deviations = centred.std(0) + _STEADY
    scaled = centred / deviations
    slopes = np.linalg.solve(scaled.T @ scaled + _PENALTY * np.eye(len(scaled.T)), scaled.T @ rates)
    table = np.column_stack([rows.mean(0), deviations, slopes]).round(4).tolist()
    features = {name: Feature(*row) for name, row in zip(wholes[0], table, strict=True)}
    return structs.replace(regression, rate=round(float(rates.mean()), 3), features=features)


def fit_logistic(rows: Floats, labels: np.ndarray, penalty: float) -> Floats:
    """By Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(12):
        chances = logistic(rows @ weights)
        curvature = (rows.T * chances * (1 - chances)) @ rows + penalty * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (labels - chances) - penalty * weights)
    return weights


if __name__ == "__main__":
    typer.run(main)
