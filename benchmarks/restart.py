"""What the first neural drafts cost after a restart, beside later ones.

    python -m benchmarks.restart MODEL

The store holds the start of the dev streams, and the translator goes on where it ends.
"""

import time

import typer

from benchmarks.streams import DATA, Data, ModelFolder, print_header, print_row, read_streams
from benchmarks.t5_drafts import MODEL
from redraft.engine import Engine, Model, Store
from redraft.neural import open_drafter

_FIRST = 30


def main(model: ModelFolder, data: Data = DATA, postedits: int = 3000, later: int = 90) -> None:
    rows = [row for stream in read_streams(data, "dev", None).values() for row in stream]
    loaded, store = Model.load(model), Store()
    engine = Engine(loaded, store)
    for row in rows[:postedits]:
        engine.learn(row.source, row.target, row.context)

    engine = Engine(loaded, store, drafter=open_drafter(MODEL, *loaded.languages))
    print_header("Sentences", "CPU ms each", "CPU ms a word")
    for name, first, count in (f"First {_FIRST}", 0, _FIRST), (f"Next {later}", _FIRST, later):
        part, start = rows[postedits + first :][:count], time.process_time()
        for row in part:
            shown = engine.translate(row.source, row.context).text
            engine.learn(row.source, row.target, row.context, mt=shown)
        spent = 1000 * (time.process_time() - start)
        print_row(name, round(spent / count), spent / sum(len(row.source.split()) for row in part))


if __name__ == "__main__":
    typer.run(main)
