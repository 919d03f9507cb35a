"""How quickly the editor opens a long document, echoes a key, completes, and moves on.

    python -m benchmarks.editor MODEL ../shared/data/en-de/*.test.tsv --neural google-t5/t5-small

Repeats the streams' segments up to a 5,000-segment PO file and opens it in Chromium. At evenly
spaced places a translator then works through a run of segments. They read each for a second, take
every fourth suggestion as it is, and type the other references one key at a time. Ctrl+Enter
follows the last key as quickly as any other key does.
"""

import argparse
import json
import tempfile
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import polib

from redraft.engine import Model
from redraft.formats.memories.corpus import read_stream
from tests.editor.browser import Tab, chromium, new_profile
from tests.editor.workspace import Workspace
from tests.server.process import Server

SEGMENTS = 5000
OPENINGS = 5
RUN = 8  # Segments in a row.
TAKEN = 4  # One suggestion in so many is confirmed as it is.
READING = 1000  # Milliseconds.
KEY_INTERVAL = 80  # Milliseconds: 150 words a minute.
PROBES = Path(__file__).with_name("editor_probes.js")


def as_po(sources: list[str]) -> str:
    file = polib.POFile()
    file.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    file.extend(polib.POEntry(msgctxt=str(n), msgid=source) for n, source in enumerate(sources))
    return str(file)


def report(name: str, milliseconds: list[float]) -> None:
    median, p95, most = np.percentile(milliseconds, [50, 95, 100])
    print(f"| {name} | {len(milliseconds):,} | {median:.0f} | {p95:.0f} | {most:.0f} |")


def work_through(tab: Tab, targets: list[str], keys: int | None) -> None:
    """One run, from the active segment on. After so many `keys`, the rest of a text is pasted."""
    page = tab.page
    for count in range(1, RUN + 1):
        position = int(page.locator(".row.active").get_attribute("data-position"))
        page.wait_for_timeout(READING)
        if count % TAKEN:
            typed = targets[position][:keys]
            tab.type(typed, delay=KEY_INTERVAL)
            if rest := targets[position][len(typed) :]:
                page.keyboard.insert_text(rest)
                page.wait_for_timeout(KEY_INTERVAL)
        else:
            tab.press("End")
            page.wait_for_timeout(KEY_INTERVAL)
        # After a warning, the second try goes through.
        for _ in range(2):
            tab.press("Control+Enter")
            if page.evaluate("probes.outcome") == "arrived":
                break
        else:
            raise RuntimeError(f"segment {position + 1} could not be confirmed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("streams", type=Path, nargs="+")
    parser.add_argument("--neural", default="none", help="as for `redraft serve`")
    parser.add_argument("--runs", type=int, default=5, help=f"each has {RUN} segments")
    parser.add_argument("--keys", type=int, help="type only so many of each reference's keys")
    parser.add_argument("--requests", type=Path, help="gets the times of all requests, as JSON")
    arguments = parser.parse_args()
    model = Model.load(arguments.model)
    languages = model.source_lang, model.target_lang
    streams = [read_stream(path, *languages, Counter()) for path in arguments.streams]
    units = list(islice(cycle(unit for stream in streams for unit in stream), SEGMENTS))
    served = "--model", arguments.model.resolve(), "--neural", arguments.neural

    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, model=served) as server,
        chromium() as browser,
    ):
        document = Workspace(server.http, "default").add(as_po([u.source for u in units]), "a.po")
        openings, faults = [], []
        for _ in range(OPENINGS):
            for profile in browser.contexts:
                profile.close()
            page = new_profile(browser, server.url, {"start": "empty"}).new_page()
            page.add_init_script(path=PROBES)
            tab = Tab(page, faults).open(document)
            page.wait_for_timeout(500)
            openings.append(page.evaluate("probes.opened"))

        for position in np.linspace(0, SEGMENTS, arguments.runs, endpoint=False, dtype=int):
            page.goto(f"/#/documents/{document}/{position + 1}")
            tab.expect_active(position + 1)
            tab.settle()
            work_through(tab, [unit.target for unit in units], arguments.keys)
        assert not faults, faults

        arrivals = page.evaluate("probes.arrivals")
        print("| Milliseconds | Times | Median | p95 | Most |\n|---|--:|--:|--:|--:|")
        report(f"Open {SEGMENTS:,} segments, to the first suggestion", openings)
        report("A key, to its paint", page.evaluate("probes.keys"))
        report("A key, to the completion that it needs", page.evaluate("probes.completions"))
        report("Ctrl+Enter, to the next suggestion with it", [it["shown"] for it in arrivals])
        report("Of that, until the suggestion is asked for", [it["asked"] for it in arrivals])
        if arguments.requests:
            arguments.requests.write_text(json.dumps(page.evaluate("probes.requests")))


if __name__ == "__main__":
    main()
