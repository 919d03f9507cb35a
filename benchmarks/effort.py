"""How well BLEU, HTER and the effort metric predict editing time.

    python benchmarks/effort.py ../shared/data/en-es/pe.timed.*.tsv

Takes one file per translator. Each segment is scored by a metric fitted to the other translators'
edits of other documents. Prints a Markdown table.
"""

import sys
import zlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import mannwhitneyu, spearmanr

from redraft.tuning.effort_fit import Observation, fit_effort
from redraft.tuning.metric import Floats, Metric
from redraft.tuning.metrics import Bleu, Effort, Ter

FOLDS = 5


class TimedPostEdit(NamedTuple):
    document: str
    source: str
    postedit: str
    mt: str
    reference: str
    translator: str
    milliseconds: str
    keystrokes: str

    @property
    def fold(self) -> int:
        return zlib.crc32(self.document.encode()) % FOLDS

    @property
    def seconds(self) -> float:
        return int(self.milliseconds) / 1000


def fit_without(segments: list[TimedPostEdit], translator: str, fold: int) -> dict[str, Effort]:
    others = [s for s in segments if s.translator != translator and s.fold != fold]
    return {
        measure: fit_effort(
            [
                Observation(s.mt, s.postedit, float(getattr(s, measure)), s.translator)
                for s in others
            ],
            measure,
        )
        for measure in ("seconds", "keystrokes")
    }


def predict(segments: list[TimedPostEdit], translator: str) -> dict[str, Floats]:
    """Each metric's badness of each of the translator's segments."""
    fitted = [fit_without(segments, translator, fold) for fold in range(FOLDS)]
    bleu, ter = Bleu(), Ter()
    predictions = defaultdict(list)
    for segment in (s for s in segments if s.translator == translator):
        by_time, by_keys = fitted[segment.fold].values()
        rows: dict[str, tuple[Metric, str]] = {
            "BLEU+1, post-edit": (bleu, segment.postedit),
            "HTER, post-edit": (ter, segment.postedit),
            "Effort from times, post-edit": (by_time, segment.postedit),
            "Effort from keystrokes, post-edit": (by_keys, segment.postedit),
            "BLEU+1, reference": (bleu, segment.reference),
            "TER, reference": (ter, segment.reference),
            "Effort from times, reference": (by_time, segment.reference),
        }
        for name, (metric, against) in rows.items():
            predictions[name].append(-metric.sentence_score(metric.statistics(segment.mt, against)))
        predictions["Shortness of the source alone"].append(-len(segment.source.split()))
    return {name: np.array(values) for name, values in predictions.items()}


def main(paths: list[Path]) -> None:
    lines = (line for path in paths for line in path.read_text("utf-8").split("\n") if line)
    segments = [TimedPostEdit(*line.split("\t")) for line in lines]
    translators = sorted({segment.translator for segment in segments})
    figures = defaultdict(list)
    for translator in translators:
        own = [segment for segment in segments if segment.translator == translator]
        pace = np.array([segment.seconds / len(segment.source.split()) for segment in own])
        slow = pace > np.median(pace)
        for name, badness in predict(segments, translator).items():
            wins = mannwhitneyu(badness[slow], badness[~slow]).statistic
            auc = wins / (slow.sum() * (~slow).sum())
            figures[name].append((spearmanr(badness, pace).statistic, auc))

    each = ", ".join(translators)
    print(f"| Metric, scored against | Spearman ρ ({each}) | AUC ({each}) |\n|---|---|---|")
    for name, rows in figures.items():
        cells = (
            f"{np.mean(column):.3f} ({', '.join(f'{value:.2f}' for value in column)})"
            for column in zip(*rows, strict=True)
        )
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sys.exit(__doc__))
