"""How well the checks of an LLM's answer tell translations from other text. No LLM is run.

    python -m benchmarks.llm_checks --part test [--model MODEL --neural google-t5/t5-small]

A stand-in answers with the reference, which should pass, or with something else, which should not.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from benchmarks.streams import DATA, Data, Segments, print_header, print_row, read_stream
from redraft.cli.neural import choose_drafter
from redraft.cli.options import ModelOption, NeuralOption, open_model
from redraft.engine import Context, Engine
from redraft.engine.offline.simulation import Row
from redraft.neural.llm.reply import Reply
from redraft.neural.llm.settings import LLMSettings
from redraft.text.cutting.outline import Outline

if TYPE_CHECKING:
    from redraft.neural.llm.client import LLM


class StandIn:
    settings = LLMSettings(url="http://localhost", model="none")
    answer = ""

    def reply(self, *_: object) -> Reply:
        return Reply(self.answer)


def main(
    pairs: Annotated[list[str] | None, typer.Argument(help="As in en-de.")] = None,
    model: ModelOption = None,
    neural: NeuralOption = None,
    data: Data = DATA,
    part: str = "test",
    segments: Segments = 100,
    failures: Annotated[bool, typer.Option(help="Print each reference that is refused.")] = False,
) -> None:
    kinds = "Reference", "With chatter", "Source", "Third language", "Another sentence"
    print_header("Answers let through, %", "Sentences", *kinds)
    for pair in pairs or ["en-de", "en-es", "zh-en"]:
        rows = sentences(data / pair, part, segments)
        foreign = sentences(data / ("en-es" if pair == "en-de" else "en-de"), part, segments)
        opened, llm = open_model(model, *pair.split("-")), StandIn()
        engine = Engine(opened, drafter=choose_drafter(neural, opened, None), llm=cast("LLM", llm))
        answers: list[Callable[[Row], str]] = [
            lambda row: row.target,
            lambda row: f"Sure! Here is the translation:\n\n{row.target}\n\nI hope this helps.",
            lambda row: row.source,
            lambda row, others=foreign: as_long(row, others),
            lambda row, others=rows: as_long(row, others),
        ]
        shares = []
        for kind, answer in zip(kinds, answers, strict=True):
            passed = 0
            for row in rows:
                llm.answer, context = answer(row), Context(kind)  # Each has a cache of its own.
                warnings = engine.translate(row.source, context).warnings
                passed += not warnings
                if failures and warnings and kind == "Reference":
                    print(row.source, row.target, *warnings, sep="\n", end="\n\n")
            shares.append(100 * passed / len(rows))
        print_row(pair, len(rows), *shares)


def sentences(folder: Path, part: str, limit: int) -> list[Row]:
    """The segments of each stream that are one sentence, and differ from their translation."""
    lang = folder.name.partition("-")[0]
    streams = (path for path in sorted(folder.glob(f"*.{part}.tsv")) if "pe." not in path.name)
    rows = {row.source: row for path in streams for row in read_stream(path, limit)}.values()
    return [
        row
        for row in rows
        if Outline(row.source, lang).spans == [(0, len(row.source))] and row.source != row.target
    ]


def as_long(row: Row, others: Sequence[Row]) -> str:
    """The hardest case: a text that its length does not give away."""
    targets = (other.target for other in others if other.target != row.target)
    return min(targets, key=lambda target: abs(len(target) - len(row.target)))


if __name__ == "__main__":
    typer.run(main)
