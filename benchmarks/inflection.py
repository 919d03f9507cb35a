"""How often a term, or a form of address, comes out as a professional wrote it.

    python -m benchmarks.inflection ../shared/real/{terms,address}.en-*.jsonl [--failures]

A file is named for its task and its pair, and has a JSON object on each line. For `terms` that has
a `source`, a `term`, a `draft` that lacks the term and the `target` that has it. For `address` it
has a `source` with a `formal` and an `informal` translation, in which `[F]` and `[/F]` mark the
words that show the address. The engine is set up as by `redraft serve --pair`.
"""

import json
import re
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, quantiles
from typing import Any, NamedTuple

import typer

from benchmarks.postedits import languages_of
from benchmarks.streams import print_header, print_row
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.engine import Context, Engine, Model

Row = dict[str, Any]
_MARK = r"\[/?F\]"


class Trial(NamedTuple):
    source: str
    shown: str
    wanted: str
    is_right: bool
    again: str  # The answer when the right translation was the draft.
    # In CPU seconds, beyond what the draft costs with nothing asked of it.
    edit_cost: float
    idle_cost: float

    @property
    def is_kept(self) -> bool:
        return self.again == re.sub(_MARK, "", self.wanted)


def main(
    files: list[Path], neural: str = "auto", segments: int | None = None, failures: bool = False
) -> None:
    costs = "CPU ms more, edited", "95th percentile", "CPU ms more, left alone"
    print_header("File", "Rows", "Right, %", "Left alone, %", *costs)
    for file in files:
        model = Model.empty(*languages_of(file))
        drafter = choose_drafter(neural, model, None)
        engine = Engine(model, drafter=drafter, encoders=choose_encoders(neural, drafter))
        rows = map(json.loads, file.read_text("utf-8").rstrip("\n").split("\n")[:segments])
        task = try_term if file.name.startswith("terms") else try_address
        trials = [trial for n, row in enumerate(rows) for trial in task(engine, row, f"row{n}")]
        for trial in trials if failures else ():
            if not (trial.is_right and trial.is_kept):
                print(
                    trial.source,
                    trial.shown,
                    trial.wanted,
                    f"kept: {trial.is_kept or trial.again}\n",
                    sep="\n",
                )
        *_, right, _, edited, idle = zip(*trials, strict=True)
        seconds = mean(edited), quantiles(edited, n=20)[-1], mean(idle)
        shares = 100 * mean(right), 100 * mean(trial.is_kept for trial in trials)
        print_row(file.stem, len(trials), *shares, *(round(1000 * each) for each in seconds))


def try_term(engine: Engine, row: Row, workspace: str) -> Iterator[Trial]:
    engine.add_terms([tuple(row["term"])], workspace=workspace)
    source, target = row["source"], row["target"]
    shown, edit_cost = _translate(engine, source, row["draft"], workspace)
    again, idle_cost = _translate(engine, source, target, workspace)
    is_right = _words(shown) == _words(target)
    yield Trial(f"{source} {row['term']}", shown, target, is_right, again, edit_cost, idle_cost)


def try_address(engine: Engine, row: Row, workspace: str) -> Iterator[Trial]:
    source = row["source"]
    for wanted, other in ("informal", "formal"), ("formal", "informal"):
        draft, target = (re.sub(_MARK, "", row[form]) for form in (other, wanted))
        shown, edit_cost = _translate(engine, source, draft, workspace + wanted, address=wanted)
        again, idle_cost = _translate(engine, source, target, workspace + other * 2, address=wanted)
        spans = map(re.escape, re.findall(r"\[F\](.*?)\[/F\]", row[wanted]))
        is_right = all(re.search(rf"(?<!\w){span}(?!\w)", shown) for span in spans)
        yield Trial(source, shown, row[wanted], is_right, again, edit_cost, idle_cost)


def _translate(
    engine: Engine, source: str, draft: str, workspace: str, address: str | None = None
) -> tuple[str, float]:
    """The answer, and what it cost beyond one from a workspace that asks for nothing."""
    start = time.process_time()
    engine.translate(source, Context(f"{workspace}-plain{len(draft)}"), draft=draft)
    middle = time.process_time()
    text = engine.translate(source, Context(workspace), draft=draft, address=address).text
    return text, (time.process_time() - middle) - (middle - start)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", text)


if __name__ == "__main__":
    typer.run(main)
