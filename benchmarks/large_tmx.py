"""CPU time and peak memory for a large TMX: checked to its end, or with `--learn` imported.

python benchmarks/large_tmx.py [--units 1000000] [--learn [--model MODEL]]
"""

import resource
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.main import app
from redraft.engine.exchange.import_queue import read_all
from redraft.engine.exchange.import_records import ImportOptions
from redraft.formats.file import File

UNIT = (
    '<tu tuid="{n}" creationdate="20240101T000000Z"><prop type="x-client">Acme</prop>\n'
    '<tuv xml:lang="en-US"><seg>Open valve {n} before you start {0}the pump{1}.</seg></tuv>\n'
    '<tuv xml:lang="de-DE"><seg>Öffnen Sie Ventil {n}, bevor Sie {0}die Pumpe{1} starten.</seg>'
    "</tuv></tu>\n"
)
BOLD = ('<bpt i="1" x="1">&lt;b></bpt>', '<ept i="1">&lt;/b></ept>')


def main(
    units: int = 1_000_000,
    learn: Annotated[bool, typer.Option(help="Run `redraft import` into a new store.")] = False,
    model: Annotated[Path | None, typer.Option(help="By default it starts empty.")] = None,
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_memory(path := Path(folder, "memory.tmx"), units)
        start = time.process_time()
        if learn:
            named = ["--source=en", "--target=de", f"--store={Path(folder, 'store.db')}"]
            named += [f"--model={model}"] if model else []
            app(["import", str(path), *named], standalone_mode=False)
        else:
            options = ImportOptions()
            files, reading = [File.at(path)], options.reading()
            with read_all(files, ("en", "de"), options, reading, lambda *_: None) as queue:
                print(f"Read {len(queue):,} units.")
        seconds = time.process_time() - start
        size = path.stat().st_size / 1e6
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    print(f"{size:.0f} MB of TMX: {seconds:.1f} CPU-seconds, {peak:.0f} MB at peak")


def write_memory(path: Path, units: int) -> None:
    """All units differ, and every fifth has inline codes."""
    with path.open("w", encoding="utf-8") as out:
        out.write('<tmx version="1.4"><header srclang="en-US"/><body>\n')
        out.writelines(UNIT.format(*(("", "") if n % 5 else BOLD), n=n) for n in range(units))
        out.write("</body></tmx>\n")


if __name__ == "__main__":
    typer.run(main)
