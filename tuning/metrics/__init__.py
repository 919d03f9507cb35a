"""The metrics, one to a file, and their names on the command line."""

from collections.abc import Callable

from redraft.text.errors import InputError
from redraft.tuning.metric import Metric
from redraft.tuning.metrics.bleu import Bleu
from redraft.tuning.metrics.chrf import Chrf
from redraft.tuning.metrics.ter import QuickTer, Ter

__all__ = ["Bleu", "Chrf", "Ter", "named"]


def named(objective: str, lang: str = "") -> Metric:
    """The tuning objective of that name, for translations into `lang`."""
    metrics: dict[str, Callable[[], Metric]] = {
        "bleu": lambda: Bleu(lang=lang),
        "bleu-lowercased": lambda: Bleu(lowercase=True, lang=lang),
        "chrf": Chrf,
        "ter": lambda: QuickTer(lang=lang),
    }
    if objective.lower() in metrics:
        return metrics[objective.lower()]()
    raise InputError(f"unknown objective {objective!r}: give one of {', '.join(metrics)}")
