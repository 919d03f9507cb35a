"""An LLM's drafts on the streams. `benchmarks.drafts --llm` runs this."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING

from benchmarks.streams import bleu, print_header, print_row
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.engine import Engine, Model
from redraft.engine.offline.simulation import Row

if TYPE_CHECKING:
    from redraft.neural.llm.client import LLM


def compare_llm(
    llm: "LLM", folder: Path, neural: str, streams: Mapping[str, Sequence[Row]]
) -> None:
    """A segment with a warning is mostly the stand-in's, and is scored as that wrote it."""
    model = Model.load(folder)
    drafter = choose_drafter(neural, model, None)
    systems = {
        "Without the LLM, learning": (None, True),
        "With the LLM, not learning": (llm, False),
        "With the LLM, learning": (llm, True),
    }
    causes: Counter[str] = Counter()
    print_header("BLEU", *streams, "Mean", "With a warning, %", "Seconds a segment")
    for title, (client, learns) in systems.items():
        scores, warned, start = [], [], time.perf_counter()
        for name, rows in streams.items():
            engine, texts = (
                Engine(
                    model, drafter=drafter, llm=client, encoders=choose_encoders(neural, drafter)
                ),
                [],
            )
            for row in rows:
                context = replace(row.context, workspace=name)
                translation = engine.translate(row.source, context)
                texts.append(translation.text)
                warned.append(bool(translation.warnings))
                causes.update(translation.warnings)
                if learns:
                    engine.learn(row.source, row.target, context, mt=translation.text)
            scores.append(bleu(texts, rows))
        seconds = (time.perf_counter() - start) / len(warned)
        print_row(title, *scores, mean(scores), 100.0 * mean(warned), seconds)
    for warning, count in causes.most_common():
        print(f"{count} times: {warning}")
