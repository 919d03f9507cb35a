"""What `redraft sync` takes for a large app, with a store and with a server.

    python -m benchmarks.sync

The strings are made up, and each language has a translation of all of them from the start. The lock
calls one in twenty reviewed, and the first sync learns those.
"""

import json
import os
import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import typer

from benchmarks.streams import print_header, print_row
from redraft.formats.documents.updating.records import Record, digest
from redraft.projects.sync import lock
from tests.server.process import REDRAFT, Server

LANGS = "de", "fr", "es", "it", "nl", "pl", "pt", "sv", "da", "cs"


def write_strings(folder: Path, keys: int, langs: tuple[str, ...]) -> dict[str, str]:
    chance = random.Random(0)
    words = [
        "".join(chance.choices("abcdefghilmnoprstu", k=chance.randint(3, 9))) for _ in range(3000)
    ]
    strings = {
        f"key{n}": " ".join(chance.choices(words, k=chance.randint(1, 8))) for n in range(keys)
    }
    sections = {}
    for lang in ("en", *langs):
        texts = {
            key: it if lang == "en" else f"{it.replace(' ', f'{lang} ')}{lang}"
            for key, it in strings.items()
        }
        (folder / f"{lang}.json").write_text(json.dumps(texts, indent=2))
        records = (
            Record(digest(strings[key]), digest(it), "machine" if n % 20 else "reviewed", key)
            for n, (key, it) in enumerate(texts.items())
        )
        sections[lang, f"{lang}.json"] = lock.write_records(records)
    del sections["en", "en.json"]
    (folder / lock.NAME).write_text(lock.join_lock(sections))
    return strings


def main(keys: int = 10_000, languages: int = len(LANGS)) -> None:
    langs = LANGS[:languages]
    os.environ.update(REDRAFT_NEURAL="none")
    command = [
        REDRAFT,
        "sync",
        "en.json",
        "--out",
        "{lang}.json",
        "--source",
        "en",
        "--target",
        ",".join(langs),
    ]

    def measure(name: str, *options: str) -> None:
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run([*command, *options], cwd=folder, check=True, capture_output=True)
        seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        print_row(name, seconds, sum(after[:2]) - sum(before[:2]))

    with tempfile.TemporaryDirectory() as name:
        strings, store = write_strings(folder := Path(name), keys, langs), ("--store", "store.db")
        print_header("Sync", "Seconds", "CPU seconds of the command")
        measure("The first, which fills the project", *store)
        measure("Nothing has changed", *store)
        with Server(folder, *store, *(f"--pair=en:{it}" for it in langs), model=()) as server:
            measure("Nothing has changed, through a server", "--url", server.url)
        measure("`--check`", "--check", *store)
        (folder / "en.json").write_text(json.dumps(strings | {"new": "One more"}, indent=2))
        measure("One new key", *store)
        print(f"\nThe lock has {(folder / 'redraft.lock').stat().st_size:,} bytes.")


if __name__ == "__main__":
    typer.run(main)
