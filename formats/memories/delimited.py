"""The rows of a CSV or TSV file, whichever separator and quoting it was saved with."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from redraft.formats.file import File

Row = tuple[int, list[str]]  # The line that it starts on, and its cells.

SEPARATORS = "\t;,"  # Rarest in prose first, which settles a tie.
EXPORT_HEADER = ("source", "target", "source_lang", "target_lang")


def find_separator(file: File) -> str:
    """The one that splits most of the first rows into the same number of cells."""
    head = [line for line in islice(file.lines(), 200) if line.strip()]
    if head and (hint := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):  # Excel's convention.
        return hint[1]
    if file.suffix != ".csv" and any("\t" in line for line in head):
        return "\t"

    widths = {separator: _widths(head, separator) for separator in SEPARATORS}
    agreeing = {
        separator: max((rows for width, rows in counts.items() if width > 1), default=0)
        for separator, counts in widths.items()
    }
    best = max(SEPARATORS, key=agreeing.__getitem__)
    # Running text has commas too: a file that is not called CSV needs them on nearly every line.
    enough = widths[best].total() / 3 if file.suffix == ".csv" else 0.9 * len(head) - 1
    return best if agreeing[best] >= max(enough, 1) else "\t"


def read_rows(file: File, separator: str) -> Iterator[Row]:
    if separator == "\t" and not _quotes_cells(file):
        for number, line in enumerate(file.lines(), 1):
            yield number, line.rstrip("\r\n").split("\t")
        return
    reader = csv.reader(
        file.lines(), delimiter=separator, strict=True, skipinitialspace=separator != "\t"
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        cause = f"a cell is not quoted properly ({error}); close it, and double any quote inside"
        raise file.error(cause, number) from None


def _widths(lines: list[str], separator: str) -> Counter[int]:
    try:
        return Counter(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return Counter()


def _quotes_cells(file: File) -> bool:
    """Whether a TSV file came from a spreadsheet. In a corpus, quotes are ordinary characters.

    A spreadsheet leaves no quote bare, and quotes either every cell or those that need it.
    """
    seen: set[str] = set()
    widths: set[int] = set()
    try:
        for number, (raw, cells) in enumerate(_records(file.lines())):
            if number == 0 and tuple(cells[: len(EXPORT_HEADER)]) == EXPORT_HEADER:
                return True
            widths.update(line.count("\t") for line in raw.split("\n") if line.strip())
            at = 0
            for cell in cells:
                if raw.startswith('"', at):
                    at += cell.count('"') + 2
                    seen.add("quoted")
                    seen.update(f"quoted {char}" for char in '",\t\n' if char in cell)
                elif '"' in cell:
                    return False
                elif any(map(str.isalpha, cell)):
                    seen.update(("bare", "bare ,") if "," in cell else ("bare",))
                at += len(cell) + 1
    except csv.Error:
        return False
    return "quoted" in seen and (
        "bare" not in seen
        or 'quoted "' in seen
        or ("quoted ," in seen and "bare ," not in seen and "quoted \t" not in seen)  # Excel.
        # With even lines, this is speech that opens on one line and closes on a later one.
        or (not seen.isdisjoint(("quoted \t", "quoted \n")) and len(widths) > 1)
    )


def _records(lines: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each row of quoted TSV, as written and as parsed."""
    taken: list[str] = []

    def take(line: str) -> str:
        taken.append(line)
        return line

    for cells in csv.reader(map(take, lines), delimiter="\t", strict=True):
        yield "".join(taken), cells
        taken.clear()
