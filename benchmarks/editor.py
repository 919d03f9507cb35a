"""How quickly the editor opens a long document, echoes a key, and completes.

    python -m benchmarks.editor MODEL ../shared/data/en-de/*.test.tsv

Repeats the streams' segments up to a 5,000-segment PO file and opens it in Chromium. Then types
the references of evenly spaced segments, one key at a time, and confirms each.
"""

import argparse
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
KEY_INTERVAL = 80  # Milliseconds: 150 words a minute.

# Runs before the page's own scripts. A timeout set in an animation frame fires after the paint.
PROBES = """
window.probes = { opened: null, keys: [] };
performance.setResourceTimingBufferSize(100000);
const afterPaint = (note) => requestAnimationFrame(() => setTimeout(note));
addEventListener("keydown", ({ timeStamp }) => {
    afterPaint(() => probes.keys.push(performance.now() - timeStamp));
}, true);
new MutationObserver((_, observer) => {
    if (!document.querySelector(".row.active:not([data-state=new])")) return;
    observer.disconnect();
    afterPaint(() => (probes.opened = performance.now()));
}).observe(document, { subtree: true, childList: true });
"""
COMPLETIONS = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => name.includes("/translate?")).map(({ duration }) => duration)"""


def as_po(sources: list[str]) -> str:
    file = polib.POFile()
    file.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    file.extend(polib.POEntry(msgctxt=str(n), msgid=source) for n, source in enumerate(sources))
    return str(file)


def report(name: str, milliseconds: list[float]) -> None:
    median, p95, most = np.percentile(milliseconds, [50, 95, 100])
    print(f"| {name} | {len(milliseconds)} | {median:.0f} | {p95:.0f} | {most:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("streams", type=Path, nargs="+")
    parser.add_argument("--typed", type=int, default=20, help="segments to type out")
    arguments = parser.parse_args()
    model = Model.load(arguments.model)
    languages = model.source_lang, model.target_lang
    streams = [read_stream(path, *languages, Counter()) for path in arguments.streams]
    units = list(islice(cycle(unit for stream in streams for unit in stream), SEGMENTS))

    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, model=("--model", arguments.model.resolve())) as server,
        chromium() as browser,
    ):
        document = Workspace(server.http, "default").add(as_po([u.source for u in units]), "a.po")
        openings, faults = [], []
        for _ in range(OPENINGS):
            for profile in browser.contexts:
                profile.close()
            page = new_profile(browser, server.url, {"start": "empty"}).new_page()
            page.add_init_script(PROBES)
            tab = Tab(page, faults).open(document)
            page.wait_for_timeout(500)
            openings.append(page.evaluate("probes.opened"))

        for position in np.linspace(0, SEGMENTS - 1, arguments.typed, dtype=int):
            page.goto(f"/#/documents/{document}/{position + 1}")
            tab.expect_active(position + 1)
            tab.settle()
            tab.type(units[position].target, delay=KEY_INTERVAL)
            tab.expect_text(position + 1, units[position].target)
            tab.press("Control+Enter")
            if page.locator(".alert.warning").count():
                tab.press("Control+Enter")
            tab.expect_state(position + 1, "confirmed")
        assert not faults, faults

        print("| Milliseconds | Times | Median | p95 | Most |\n|---|--:|--:|--:|--:|")
        report(f"Open {SEGMENTS:,} segments, to the first suggestion", openings)
        report("A key, to its paint", page.evaluate("probes.keys"))
        report("A completion, from request to answer", page.evaluate(COMPLETIONS))


if __name__ == "__main__":
    main()
