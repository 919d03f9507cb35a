"""The metrics, one to a file, and their names on the command line."""

from collections.abc import Callable
from pathlib import Path

from redraft.text.errors import InputError
from redraft.tuning.metric import Metric
from redraft.tuning.metrics.bleu import Bleu
from redraft.tuning.metrics.chrf import Chrf
from redraft.tuning.metrics.effort import Effort
from redraft.tuning.metrics.ter import QuickTer, Ter

__all__ = ["Bleu", "Chrf", "Effort", "Ter", "named"]


def named(objective: str, lang: str = "") -> Metric:
    """The tuning objective of that name, or the effort metric in that file."""
    metrics: dict[str, Callable[[], Metric]] = {
        "bleu": lambda: Bleu(lang=lang),
        "bleu-lowercased": lambda: Bleu(lowercase=True, lang=lang),
        "chrf": Chrf,
        "ter": lambda: QuickTer(lang=lang),
    }
    if objective.lower() in metrics:
        return metrics[objective.lower()]()
    if Path(objective).is_file():
        return Effort.load(Path(objective))
    raise InputError(
        f"unknown objective {objective!r}: give {', '.join(metrics)}, "
        "or a file made by `redraft effort`"
    )
