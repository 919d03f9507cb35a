"""How long a colleague's change takes to show, from one replica to another.

    python -m benchmarks.together MODEL ../shared/data/en-de/*.test.tsv

Two servers share a store. One has a 5,000-segment file open in Chromium, and holds more streams
besides. Segments are confirmed through the other, at uneven times. Each is timed from before its
request to the paint that shows it as confirmed, so the time includes learning it.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from benchmarks.editor import SEGMENTS, as_po, report
from redraft.engine import Model
from redraft.formats.memories.corpus import read_stream
from tests.editor.browser import Tab, chromium, new_profile
from tests.editor.workspace import Workspace
from tests.server.process import Server

PROBE = """() => {
    window.painted = {};
    const note = ({ target: { dataset: { position, state } } }) => state === "confirmed"
        && requestAnimationFrame(() => setTimeout(() => (painted[position] ??= Date.now())));
    const watched = { subtree: true, attributeFilter: ["data-state"] };
    new MutationObserver((changes) => changes.forEach(note)).observe(document, watched);
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("streams", type=Path, nargs="+")
    parser.add_argument("--changes", type=int, default=50)
    parser.add_argument("--listeners", type=int, default=20, help="other open editors")
    arguments = parser.parse_args()
    languages = Model.load(arguments.model).languages
    streams = [read_stream(path, *languages, Counter()) for path in arguments.streams]
    units = list(islice(cycle(unit for stream in streams for unit in stream), SEGMENTS))
    model, rng, milliseconds = ("--model", arguments.model.resolve()), random.Random(1), []

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        theirs, ours = (stack.enter_context(Server(folder, model=model)) for _ in range(2))
        colleague = Workspace(theirs.http, "default")
        document = colleague.add(as_po([unit.source for unit in units]), "a.po")
        path = f"/projects/-/documents/{document}"
        cursor = colleague.call("GET", path)["cursor"]
        for number in range(arguments.listeners):
            query = cursor | {"translator": f"Translator {number}"}
            stack.enter_context(
                ours.http.stream("GET", f"/editor/documents/{document}/events", params=query)
            )
        page = new_profile(stack.enter_context(chromium()), ours.url, {}).new_page()
        tab = Tab(page, []).open(document)
        page.evaluate(PROBE)

        for position, unit in enumerate(units[: arguments.changes]):
            mt = colleague.suggestion(document, position)["text"]
            tab.row(position + 1).scroll_into_view_if_needed()
            time.sleep(rng.uniform(0.5, 1))
            start = time.time()
            colleague.change(document, position, "confirm", unit.target, mt=mt).raise_for_status()
            painted = page.wait_for_function(f"() => painted[{position}]", polling=50).json_value()
            milliseconds.append(painted - 1000 * start)

    print("| Milliseconds | Times | Median | p95 | Most |\n|---|--:|--:|--:|--:|")
    report("A colleague's change, to its paint", milliseconds)


if __name__ == "__main__":
    main()
