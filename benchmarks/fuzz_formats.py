"""Coverage-guided fuzzing of the readers and writers of files, with atheris (install it first).

python -m benchmarks.fuzz_formats pairs|documents [--seconds 600]

A file may be refused with an `InputError`. Any other error, or two CPU-seconds spent on one file,
is a finding: it is saved under `--out`, and the run goes on. The seeds are the real files in
`../shared`. In a ZIP archive one part is mutated, since a mutated archive is merely damaged.
"""

import io
import os
import re
import sys
import time
import traceback
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

import atheris
import typer

with atheris.instrument_imports(include=["redraft.formats", "redraft.engine.exchange"]):
    from redraft.engine.exchange.import_queue import read_all
    from redraft.engine.exchange.import_records import ImportOptions
    from redraft.formats.documents.opening import open_document
    from redraft.formats.documents.segment import Edit
    from redraft.formats.file import File
    from redraft.formats.memories.corpus import read_bitext
    from redraft.formats.memories.table import write_table
    from redraft.formats.memories.tbx import write_tbx
    from redraft.formats.memories.tmx import write_tmx
    from redraft.formats.reading import Reading
    from redraft.text.errors import InputError

SIZE = 4096  # Bytes. Faults need little room, and short inputs run often.
SLOW = 2  # CPU-seconds.
LANGUAGES = [("en", "de"), ("en", "fr"), ("de", "en"), ("it", "en")]
OWN_SEEDS = {
    "a.csv": "Term,Status [de],Forbidden,Synonyms,Note,German\nfile,admitted,x,a;b,DNT,Akte\n",
    "b.tsv": "source\ttarget\tsource_lang\ttarget_lang\tid\tchanged\n"
    "'=a\tb\ten\tde\t1\t2025-01-01\n",
    "a.jsonl": '{"en": "a", "de": "b"}\n{"source": "a", "target": "b", "kind": "term"}\n',
    "b.jsonl": '{"redraft_backup": 2, "kind": "term", "id": "1", "source": "a", "target": "b", '
    '"source_lang": "en", "target_lang": "de", "workspace": "w"}\n',
    "a.tmx": '<tmx><tu changedate="20250101T000000Z"><prop type="x-redraft-id">1</prop><tuv '
    'lang="en"><seg><bpt i="1">b</bpt>a<ept i="1"/><hi>c</hi></seg></tuv><tuv lang="de"><seg>b'
    '<ph x="1"/></seg></tuv></tu></tmx>',
    "a.po": 'msgctxt "c"\nmsgid "\\033[1m\\x1b a"\nmsgid_plural "b"\n'
    'msgstr[0] "c"\nmsgstr[1] "d"\n',
    "a.vtt": "WEBVTT\n\nNOTE a\n\n1\n00:01.000 --> 00:02.000\n<v A>Hello <i>you</i>\n",
    "a.xcstrings": '{"sourceLanguage": "en", "strings": {"Open": {}, "%d": {"localizations": '
    '{"en": {"variations": {"plural": {"other": {"stringUnit": {"value": "%d files"}}}}}}}}}',
    "a.txt": "One. Two.\r\nThree\n",
}

Wrap = Callable[[bytes], bytes]


def pairs(name: str, data: bytes, variant: int) -> None:
    """Imports a file, exports its units in each format, and reads those back."""
    file, languages = File(name, data), LANGUAGES[variant % 4]
    options = ImportOptions(glossary=variant & 4 > 0)
    try:
        with read_all([file], languages, options, options.reading(), lambda *_: None):
            units = list(read_bitext(file, *languages, options.reading()))[:5]
    except InputError:
        return
    units = [replace(u, source_lang=languages[0], target_lang=languages[1]) for u in units]
    exports = {"a.tmx": write_tmx(units), "a.tbx": write_tbx(units)}
    for export, lines in (exports | {"a.csv": write_table(units, ",")}).items():
        list(read_bitext(File(export, b"".join(lines)), *languages, Reading()))


def documents(name: str, data: bytes, variant: int) -> None:
    """Opens a document, and writes it with a target in each segment."""
    with suppress(InputError):
        document = open_document(data, name, *LANGUAGES[variant % 4])
        sources = (segment.source for segment in document.segments)
        targets = (text[::-1] if variant & 4 else f"ä <&> {text}" for text in sources)
        document.write({i: Edit(text, variant & 8 > 0) for i, text in enumerate(targets)})


def seeds(files: dict[str, bytes]) -> Iterator[tuple[str, Wrap, bytes]]:
    """A file's name, what makes the file from the part that is mutated, and that part."""
    for name, data in files.items():
        if not zipfile.is_zipfile(io.BytesIO(data)):
            yield name, bytes, data[:SIZE]
            continue
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {part: archive.read(part) for part in archive.namelist()}
        # Themes, styles and pictures only slow a run down.
        small = {part: content for part, content in parts.items() if len(content) < 5 * SIZE}
        telling = ("document.xml", "content.xml", "slide1.xml", "sheet1.xml", "Strings.xml")
        for part in (part for part in small if part.endswith((*telling, "l.rels"))):
            if not any(word in part for word in ("Layout", "Master", "theme")):
                yield name, lambda new, p=part, s=small: _archive(s | {p: new}), small[part]


def _archive(parts: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def _dictionary(samples: Iterable[bytes]) -> str:
    """Whole elements, attributes and escapes, which a mutation can insert and stay well-formed."""
    piece = (
        rb'<[^<>]{1,50}/>|<([\w:]+)[^<>]{0,30}>[^<>]{0,9}</\1>| [\w:-]+="[^"]{0,20}"|&#?\w+;|\\.'
    )
    found = {match[0] for data in samples for match in re.finditer(piece, data)}
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in found if len(word) < 64)
    return "".join(f'"{word}"\n' for word in sorted(escaped))


def main(
    target: Literal["pairs", "documents"],
    seconds: int = 600,
    shared: Path = Path("../shared"),
    out: Path = Path("build/fuzz"),
) -> None:
    """Runs for that many CPU-seconds. Exits with 1 if anything was found."""
    paths = [*(shared / "formats").iterdir(), *(shared / "documents").iterdir()]
    files = {name: text.encode() for name, text in OWN_SEEDS.items()}
    files |= {path.name: path.read_bytes() for path in sorted(paths) if path.stem != "README"}
    of_pairs = (".csv", ".tsv", ".jsonl", ".tmx", ".tbx")
    of_both = (".po", "xliff", ".xlf", "sheets.xlsx")
    files = {
        name: data
        for name, data in files.items()
        if name.endswith(of_both) or name.endswith(of_pairs) == (target == "pairs")
    }
    kinds = list(seeds(files))
    (corpus := out / target).mkdir(parents=True, exist_ok=True)
    for index, (_, _, data) in enumerate(kinds):
        for variant in range(4):
            (corpus / f"seed-{index}-{variant}").write_bytes(bytes([index, variant]) + data)
    (words := out / f"{target}.dict").write_text(_dictionary(data for _, _, data in kinds))
    findings: set[str] = set()
    runs = 0

    def run(sample: bytes) -> None:
        nonlocal runs
        kind, variant = sample[:2].ljust(2)
        name, wrap, _ = kinds[kind % len(kinds)]
        data, start = wrap(sample[2:]), time.process_time()
        try:
            (pairs if target == "pairs" else documents)(name, data, variant)
            finding = f"slow-{name}" if time.process_time() - start > SLOW else None
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            finding = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if finding not in findings:
                traceback.print_exc(-3)
        if finding and finding not in findings:
            findings.add(finding)
            (out / f"{finding}-{variant}-{name}").write_bytes(data)
        runs += 1
        if start > end:  # libFuzzer's own limit is in wall time.
            print(f"{runs:,} files; found: {', '.join(findings) or 'nothing'}", flush=True)
            os._exit(bool(findings))

    end = time.process_time() + seconds
    flags = [f"-max_len={5 * SIZE}", "-timeout=60", f"-artifact_prefix={out}/", f"-dict={words}"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run)
    atheris.Fuzz()


if __name__ == "__main__":
    typer.run(main)
