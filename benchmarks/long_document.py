"""What it costs to open a long Word file in the editor, and how that grows.

    python -m benchmarks.long_document

Builds files of 300 and 3,000 pages from real sentences, in runs as Word leaves them. Each goes
to a new server, and is opened in Chromium up to its first suggestion. Reads /proc, so needs Linux.
"""

import argparse
import html
import os
import random
import re
import tempfile
import time
from itertools import cycle
from pathlib import Path

from tests.editor.browser import Tab, chromium, new_profile
from tests.editor.workspace import Workspace
from tests.formats.documents.office.building import docx, paragraph, run
from tests.server.process import Server

WORDS_A_PAGE = 500
FONT = '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>{}<w:sz w:val="22"/><w:lang w:val="en-US"/>'


def word_file(sentences, pages):
    rng, sentences, body, written = random.Random(1), cycle(sentences), [], 0
    while written < pages * WORDS_A_PAGE:
        words = " ".join(next(sentences) for _ in range(rng.randint(1, 6))).split()
        written += len(words)
        runs = []
        while words:
            size = rng.randint(1, 12)
            text, words = html.escape(" ".join(words[:size]) + " "), words[size:]
            properties = FONT.format("<w:b/>" * (rng.random() < 0.05))
            runs.append(run(text, properties, f' w:rsidR="{rng.getrandbits(32):08X}"'))
        body.append(paragraph('<w:pPr><w:jc w:val="both"/></w:pPr>', *runs))
    return docx("".join(body))


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def measure(browser, data):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        pid, workspace = server.process.pid, Workspace(server.http, "default")
        server.http.timeout = None
        page = new_profile(browser, server.url, {}).new_page()
        metrics = page.context.new_cdp_session(page)
        metrics.send("Performance.enable", {"timeDomain": "threadTicks"})
        start, idle = time.perf_counter(), cpu_seconds(pid)
        Tab(page, []).open(workspace.add(data, "long.docx"))
        wall, busy = time.perf_counter() - start, cpu_seconds(pid) - idle
        found = {
            it["name"]: it["value"] for it in metrics.send("Performance.getMetrics")["metrics"]
        }
        page.context.close()
        [listed] = workspace.call("GET", "/projects/-/documents")
        seconds = f"{wall:.1f} | {busy:.1f} | {found['TaskDuration']:.1f}"
        memory = f"{peak_megabytes(pid):.0f} | {found['JSHeapTotalSize'] / 1e6:.0f}"
        return f"{listed['progress']['total']:,} | {seconds} | {memory}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    streams = sorted((parser.parse_args().data / "en-de").glob("*.test.tsv"))
    sentences = [line.split("\t")[1] for s in streams for line in s.read_text().splitlines()]
    print(
        "| Pages | Segments | Seconds | Server's CPU | Page's CPU | Server's MB | Page's heap, MB |"
    )
    print("|--:" * 7 + "|")
    with chromium() as browser:
        for pages in (300, 3000):
            print(f"| {pages:,} | {measure(browser, word_file(sentences, pages))} |", flush=True)


if __name__ == "__main__":
    main()
