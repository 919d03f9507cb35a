"""Reading pairs from files of any format, one at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path, PurePath

from redraft.formats.detection import detect_format
from redraft.formats.documents.aligning.pairing import WORKBOOKS, is_document, pair_documents
from redraft.formats.documents.po import read_po
from redraft.formats.documents.xliff import read_xliff
from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.aligned import read_aligned
from redraft.formats.memories.catalogs import CATALOGS, read_catalog
from redraft.formats.memories.jsonl import read_jsonl
from redraft.formats.memories.multiterm import read_multiterm
from redraft.formats.memories.packages import read_package
from redraft.formats.memories.sdltm import read_sdltm
from redraft.formats.memories.table import read_delimited
from redraft.formats.memories.tbx import read_tbx
from redraft.formats.memories.tmx import read_tmx
from redraft.formats.memories.workbook import read_workbook
from redraft.formats.reading import Reading
from redraft.formats.unit import EMPTY_SIDE, FORBIDDEN, Unit
from redraft.language.tags import matches, subtags
from redraft.text.errors import InputError

Bitext = File | tuple[File, File]  # One file, or a source file and its translation.

_READERS = {
    "SDLTM": read_sdltm,
    "package": read_package,
    "XLIFF": read_xliff,
    "TBX": read_tbx,
    "MultiTerm": read_multiterm,
    "PO": read_po,
    "JSONL": read_jsonl,
}


def read_corpus(
    paths: Sequence[Path], source_lang: str, target_lang: str, skipped: Counter[str]
) -> Iterator[Unit]:
    """The confirmed pairs of all files. What is left out is counted in `skipped`, by reason."""
    bitexts = pair_files([File.at(path) for path in paths], source_lang, target_lang)
    reading = Reading("corpus", skipped=skipped)
    units = (read_bitext(bitext, source_lang, target_lang, reading) for bitext in bitexts)
    return _at_least_one(chain.from_iterable(units), paths, skipped)


def read_stream(
    path: Path, source_lang: str, target_lang: str, skipped: Counter[str]
) -> Iterator[Unit]:
    """As `read_corpus`, but a table of three or more columns starts with the document."""
    units = read_bitext(File.at(path), source_lang, target_lang, Reading("stream", skipped=skipped))
    return _at_least_one(units, [path], skipped)


def pair_files(files: Sequence[File], source_lang: str, target_lang: str) -> list[Bitext]:
    """Join `corpus.en` with `corpus.de`, `en.txt` with `de.txt`, and `a.docx` with `a.de.docx`."""
    pair = source_lang, target_lang
    documents, files = pair_documents(files, pair)
    groups: dict[object, dict[int, File]] = {}
    for index, file in enumerate(files):
        path = PurePath(file.name.removesuffix(".gz").removesuffix(".txt"))
        stem, _, code = path.name.rpartition(".")
        side = max(
            (0, 1), key=lambda i: (subtags(code) == subtags(pair[i]), matches(code, pair[i]))
        )
        named = matches(code, pair[side])
        group = groups.setdefault((path.parent, stem) if named else index, {})
        if group.setdefault(side, file) != file:
            raise file.error(f"is the {pair[side]} side, as {group[side].name} is; give only one")
    bitexts: list[Bitext] = []
    for group in groups.values():
        (side, file), *other = group.items()
        if not other and matches(file.suffix.removeprefix("."), pair[side]):
            raise file.error(f"give its line-aligned .{pair[1 - side]} file too")
        bitexts.append((group[0], group[1]) if other else file)
    return [*bitexts, *documents]


def read_bitext(
    bitext: Bitext,
    source_lang: str,
    target_lang: str,
    reading: Reading,
) -> Iterator[Unit]:
    for file in bitext if isinstance(bitext, tuple) else [bitext]:
        with file.open() as stream:
            if not stream.peek().strip(b"\xef\xbb\xbf \t\r\n"):
                raise file.error("is empty")
    languages = Languages(source_lang, target_lang)
    if isinstance(bitext, tuple) and is_document(bitext[0]):
        from redraft.formats.documents.aligning.pairs import read_translated  # Slow to load.

        file, units = (
            bitext[0],
            read_translated(*bitext, (source_lang, target_lang), reading.skipped),
        )
    elif isinstance(bitext, tuple):
        file, units = bitext[0], read_aligned(*bitext)
    else:
        file, units = bitext, _read_file(bitext, languages, reading)
    for unit in units:
        if unit.status == "forbidden" and reading.purpose in ("corpus", "stream"):
            reading.skipped[FORBIDDEN] += 1
        elif unit.target.strip() and (unit.source.strip() or unit.status == "forbidden"):
            yield unit
        else:
            reading.skipped[EMPTY_SIDE] += 1
    languages.check(file)
    reading.languages += [code for code in languages.found if code not in reading.languages]


def _read_file(file: File, languages: Languages, reading: Reading) -> Iterator[Unit]:
    if file.suffix not in WORKBOOKS and is_document(file):
        example = " and ".join(
            f"a.{code}{file.suffix}" for code in (languages.source, languages.target)
        )
        advice = f"give it together with its translation, as in {example}"
        if file.suffix == ".ods":
            advice += ", or save a table of pairs as .xlsx"
        raise file.error(f"is a document; {advice}")
    if file.suffix in CATALOGS:
        return read_catalog(file, languages, reading.skipped)
    kind = detect_format(file)
    if kind == "TMX":
        is_import = reading.purpose in ("memory", "glossary")
        return read_tmx(file, languages, reading.skipped, origins=is_import)
    if kind in _READERS:
        return _READERS[kind](file, languages, reading.skipped)
    return (read_workbook if kind == "Excel" else read_delimited)(file, languages, reading)


def _at_least_one(
    units: Iterator[Unit], paths: Sequence[Path], skipped: Counter[str]
) -> Iterator[Unit]:
    if (first := next(units, None)) is None:
        reasons = "".join(f"; {reason}: {count:,}" for reason, count in skipped.items())
        raise InputError(f"{', '.join(map(str, paths))}: found no translated pairs{reasons}")
    yield first
    yield from units
