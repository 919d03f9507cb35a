"""What one workspace's load costs another. Run it on an idle machine.

    python -m benchmarks.neighbours

The server starts empty, so the figures are those of the store and the server, and not of a model.
"""

import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import typer

from benchmarks.serving import Server, serve
from benchmarks.streams import print_header, print_row

LANGUAGES = "de fr es it pt nl pl cs sk sv da fi hu ro bg el tr lt lv et".split()  # noqa: SIM905
CONFIRMATIONS = 20
PAUSE = 0.5  # Seconds after each, in which the streams hear of it.


def post(http: httpx.Client, path: str, **request: Any) -> Any:
    return http.post(path, **request).raise_for_status().json()


def add_file(http: httpx.Client, lines: int, project: str = "-") -> str:
    text = "".join(f"Open valve {n} of the pump.\n" for n in range(lines))
    return str(post(http, f"/projects/{project}/documents", files={"file": ("a.txt", text)})["id"])


def waits_beside_upload(server: Server, lines: int) -> list[float]:
    """The seconds that each of another workspace's writes takes, while one file is being added."""
    with server.connect("large") as large, server.connect("small") as small:
        for lang in LANGUAGES[1:]:
            post(large, "/pairs", json={"source_lang": "en", "target_lang": lang})
        team = [{"target_lang": lang} for lang in LANGUAGES]
        project = post(
            large, "/projects", json={"name": "A", "source_lang": "en", "assignments": team}
        )
        post(small, "/postedit", json={"source": "Open", "target": "Auf"})  # Loads it.
        waits = []
        with ThreadPoolExecutor(1) as pool:
            upload = pool.submit(add_file, large, lines, project=project["id"])
            for n in count():
                if upload.done():
                    break
                start = time.perf_counter()
                post(small, "/postedit", json={"source": f"Open {n}", "target": f"Auf {n}"})
                waits.append(time.perf_counter() - start)
                time.sleep(PAUSE)
            upload.result()
    return waits


def confirmation(server: Server, streams: int) -> tuple[float, float]:
    """With so many editors open on its document: its median seconds, and its CPU seconds."""
    workspace = f"team-{streams}"
    with server.connect(workspace) as http, ExitStack() as stack:
        document = add_file(http, CONFIRMATIONS)
        path, events = f"/projects/-/documents/{document}", f"/editor/documents/{document}/events"
        query = httpx.QueryParams(
            http.get(path).json()["cursor"],
        ).set("workspace", workspace)
        for _ in range(streams):
            line = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(f"GET {events}?{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            line.recv(1 << 16)
        before = server.cpu_seconds()
        time.sleep(15)  # Each stream renews its presence once in that time, whatever else happens.
        idle, times = (server.cpu_seconds() - before) / 15, []
        before, began = server.cpu_seconds(), time.perf_counter()
        for n in range(CONFIRMATIONS):
            change = {"action": "confirm", "target": f"Öffne Ventil {n}.", "replaces": None}
            start = time.perf_counter()
            http.put(f"{path}/segments/{n}", json=change).raise_for_status()
            times.append(time.perf_counter() - start)
            time.sleep(15 / CONFIRMATIONS - min(times[-1], 0.5))
        spent = server.cpu_seconds() - before - idle * (time.perf_counter() - began)
    return statistics.median(times), spent / CONFIRMATIONS


def main(lines: int = 30_000, streams: int = 500) -> None:
    options = "--source", "en", "--target", "de", "--neural", "none"
    with TemporaryDirectory() as folder, serve(None, Path(folder, "store.db"), *options) as server:
        print_header("A confirmation with", "Median ms", "CPU ms")
        for open_streams in (0, streams):
            figures = (f"{1000 * it:.0f}" for it in confirmation(server, open_streams))
            print_row(f"{open_streams} streams", *figures)
        waits = waits_beside_upload(server, lines)
        print_header("Writes beside the upload", "Median ms", "Slowest ms")
        print_row(
            str(len(waits)), f"{1000 * statistics.median(waits):.0f}", f"{1000 * max(waits):.0f}"
        )


if __name__ == "__main__":
    typer.run(main)
