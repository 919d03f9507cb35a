"""The folder of an unfinished adaptation, from which it can be resumed."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from redraft.neural.training.evaluation import Scores
from redraft.neural.training.examples import TextPair, digest


@dataclass(frozen=True, slots=True)
class Result:
    """The scores of one system: the baseline, the version in use, or an epoch's ensemble."""

    system: str
    epoch: int  # 0 for the first two.
    loss: float  # The adapted model's own, per held-out token.
    in_domain: Scores
    out_of_domain: Scores | None


class Run:
    """Takes up the run in `folder` if it had the same settings and all of its pairs still exist.

    Pairs that came since then wait for the next run, or a busy workspace could never resume.
    """

    def __init__(self, folder: Path, settings: object, pairs: Sequence[TextPair]) -> None:
        self.checkpoint = folder / "checkpoint.pt"
        self._folder, self._journal = folder, folder / "run.json"
        self._settings = digest(settings)
        by_digest = {digest(pair): pair for pair in pairs}
        saved = json.loads(self._journal.read_text()) if self._journal.exists() else {}
        if saved.get("settings") == self._settings and by_digest.keys() >= set(saved["pairs"]):
            self._digests: list[str] = saved["pairs"]
            self.results = [_result(*fields.values()) for fields in saved["results"]]
        else:
            self.discard()
            folder.mkdir()
            self._digests, self.results = [digest(pair) for pair in pairs], []
        self.pairs = [by_digest[each] for each in self._digests]

    def model(self, epoch: int) -> Path:
        return self._folder / f"epoch-{epoch}"

    def record(self, *results: Result) -> None:
        self.results += results
        journal = {
            "settings": self._settings,
            "pairs": self._digests,
            "results": [asdict(result) for result in self.results],
        }
        unfinished = self._journal.with_suffix(".unfinished")
        unfinished.write_text(json.dumps(journal))
        unfinished.replace(self._journal)

    def discard(self) -> None:
        self._journal.unlink(missing_ok=True)
        if self._folder.exists():
            shutil.rmtree(self._folder)


def _result(
    system: str, epoch: int, loss: float, inside: dict[str, float], outside: dict[str, float] | None
) -> Result:
    return Result(system, epoch, loss, Scores(**inside), Scores(**outside) if outside else None)
