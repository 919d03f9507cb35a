"""Reading pairs from files of any format, one at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from redraft.formats.aligned import read_aligned
from redraft.formats.columns import Purpose
from redraft.formats.detection import detect_format
from redraft.formats.file import File
from redraft.formats.jsonl import read_jsonl
from redraft.formats.languages import Languages, matches
from redraft.formats.po import read_po
from redraft.formats.table import read_delimited
from redraft.formats.tbx import read_tbx
from redraft.formats.tmx import read_tmx
from redraft.formats.unit import EMPTY_SIDE, Unit
from redraft.formats.workbook import read_workbook
from redraft.formats.xliff import read_xliff

Bitext = File | tuple[File, File]  # One file, or a source file and its line-aligned target file.

_READERS = {
    "TMX": read_tmx,
    "XLIFF": read_xliff,
    "TBX": read_tbx,
    "PO": read_po,
    "JSONL": read_jsonl,
}


def read_corpus(
    paths: Sequence[Path], source_lang: str, target_lang: str, skipped: Counter[str]
) -> Iterator[Unit]:
    """The confirmed pairs of all files. What is left out is counted in `skipped`, by reason."""
    for bitext in pair_files([File.at(path) for path in paths], source_lang, target_lang):
        yield from read_bitext(bitext, source_lang, target_lang, skipped)


def read_stream(
    path: Path, source_lang: str, target_lang: str, skipped: Counter[str]
) -> Iterator[Unit]:
    """As `read_corpus`, but a table of three or more columns starts with the document."""
    return read_bitext(File.at(path), source_lang, target_lang, skipped, "stream")


def pair_files(files: Sequence[File], source_lang: str, target_lang: str) -> list[Bitext]:
    """Join `corpus.en` with `corpus.de`, and `en.txt` with `de.txt`."""
    groups: dict[object, dict[str, File]] = {}
    for index, file in enumerate(files):
        path = PurePath(file.name.removesuffix(".gz"))
        plain = path.name.removesuffix(".txt")
        stem, _, code = plain.rpartition(".")
        side = "source" if matches(code, source_lang) else "target"
        named = matches(code, source_lang) or matches(code, target_lang)
        groups.setdefault((path.parent, stem) if named else index, {})[side] = file
    bitexts: list[Bitext] = [
        (group["source"], group["target"]) if len(group) == 2 else next(iter(group.values()))
        for group in groups.values()
    ]
    for group in groups.values():
        for side, file in group.items():
            code = file.suffix.removeprefix(".")
            if len(group) == 1 and (matches(code, source_lang) or matches(code, target_lang)):
                other = target_lang if side == "source" else source_lang
                raise file.error(f"give its line-aligned .{other} file too")
    return bitexts


def read_bitext(
    bitext: Bitext,
    source_lang: str,
    target_lang: str,
    skipped: Counter[str],
    purpose: Purpose = "memory",
) -> Iterator[Unit]:
    languages = Languages(source_lang, target_lang)
    if isinstance(bitext, tuple):
        file, units = bitext[0], read_aligned(*bitext)
    else:
        file, units = bitext, _read_file(bitext, languages, skipped, purpose)
    before, found = skipped.total(), False
    for unit in units:
        if unit.source.strip() and unit.target.strip():
            found = True
            yield unit
        else:
            skipped[EMPTY_SIDE] += 1
    languages.check(file)
    if not found and skipped.total() == before:
        raise file.error("is empty: it holds no translations")


def _read_file(
    file: File, languages: Languages, skipped: Counter[str], purpose: Purpose
) -> Iterator[Unit]:
    kind = detect_format(file)
    if kind in _READERS:
        return _READERS[kind](file, languages, skipped)
    read = read_workbook if kind == "Excel" else read_delimited
    return read(file, languages, skipped, purpose)
