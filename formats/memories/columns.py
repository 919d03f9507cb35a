"""Where a table starts, and which of its columns hold what. A doubt is put to the user."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from redraft.formats.file import ChoiceError, File
from redraft.formats.languages import Languages
from redraft.formats.memories.delimited import Row
from redraft.formats.memories.headings import Heading, read_headings
from redraft.formats.memories.headless import columns_by_codes, guess_columns
from redraft.formats.memories.statuses import read_status
from redraft.formats.reading import ColumnChoice, Reading
from redraft.language.tags import matches, same_language

SAMPLE = 500  # Rows by which a table is judged.
HEADER_DEPTH = 12  # Rows in which a header is looked for, below any title.

_TEXTS = ("", "source", "target", "term")  # The roles of a column that may hold one of the sides.
_OF_EITHER_SIDE = ("match_case", "untranslatable", "translatable", "part_of_speech")


@dataclass(frozen=True, slots=True)
class Layout:
    start: int  # How many rows come before the data.
    width: int
    columns: dict[str, int]  # By role, as in `headings`.
    notes: tuple[int, ...] = ()
    headings: list[str] = field(default_factory=list)  # None without a header.

    @property
    def last_text(self) -> int:
        return max(self.columns["source"], self.columns["target"])

    def describe(self) -> list[tuple[str, str]]:
        """Each column's heading or number, and its role. One that is not read has none."""
        roles = dict.fromkeys(self.notes, "note") | {at: role for role, at in self.columns.items()}
        names = self.headings or [""] * self.width
        return [(name.strip() or str(at + 1), roles.get(at, "")) for at, name in enumerate(names)]


def find_layout(file: File, rows: Sequence[Row], languages: Languages, reading: Reading) -> Layout:
    """Judge by a table's first rows."""
    table = [trim(cells) for _, cells in rows]
    candidates = [index for index, cells in enumerate(table) if len(cells) > 1]
    if not candidates:
        raise file.error(
            "found one column; put a tab between source and target, or give two line-aligned "
            f"files named like corpus.{languages.source} and corpus.{languages.target}",
            next(number for number, cells in rows if trim(cells)),
        )
    first, choice = candidates[0], reading.choice
    coded = columns_by_codes([table[index] for index in candidates], languages)
    for index in candidates[: 0 if choice.header is False else HEADER_DEPTH]:
        if coded and _names_its_languages(table[index], coded, languages):
            break
        header = _Header(file, rows[index][0], table[index], languages)
        if sides := header.sides(choice, is_first=index == first):
            return header.layout(index + 1, *sides)

    start = _below_title(rows, first)
    width = Counter(len(table[index]) for index in candidates).most_common(1)[0][0]
    if choice.source or choice.target:
        numbers = _Header(file, rows[first][0], [""] * max(map(len, table)), languages)
        source, target = numbers.chosen(choice)
        return Layout(start, len(numbers.cells), {"source": source, "target": target})
    if coded:
        return Layout(start, max(map(len, table)), coded)
    columns = guess_columns(table[start:], width, languages, reading.purpose)
    if columns is None:
        cause = f"cannot tell which of {width} columns to read"
        raise _doubt(file, rows[first][0], cause, [str(n + 1) for n in range(width)], languages)
    comments = range(max(columns.values()) + 1, max(map(len, table)))
    return Layout(start, width, columns, tuple(comments) if reading.purpose == "glossary" else ())


def trim(cells: list[str]) -> list[str]:
    """A row without the empty cells at its end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _names_its_languages(cells: list[str], columns: dict[str, int], languages: Languages) -> bool:
    """Such a row would pass for a header."""
    at = columns["source_lang"]
    return at < len(cells) and languages.named(cells[at]) is not None


class _Header:
    """A row, read as if it held the headings."""

    def __init__(self, file: File, line: int, cells: list[str], languages: Languages) -> None:
        self._file, self._line, self._languages = file, line, languages
        self.cells = [" ".join(cell.split()) for cell in cells]
        self._headings = read_headings(cells, languages)

    def sides(self, choice: ColumnChoice, *, is_first: bool) -> tuple[int, int] | None:
        """The columns of the source and the target, or None if this row is no header."""
        is_header = is_first and (choice.header or self._looks_like_one())
        if named := [name for name in (choice.source, choice.target) if name]:
            by_heading = all(name in self.cells and not name.isdecimal() for name in named)
            return self.chosen(choice) if is_header or by_heading else None
        sides = self._by_language(is_first) or self._by_role(is_first)
        if is_header and not sides:
            raise self._doubt("cannot tell the source and the target among")
        return sides

    def chosen(self, choice: ColumnChoice) -> tuple[int, int]:
        places = {str(at + 1): at for at in range(len(self.cells))}
        places |= {name: at for at, name in enumerate(self._names())}
        source, target = places.get(choice.source or ""), places.get(choice.target or "")
        if source is None or target is None or source == target:
            raise self._doubt("the source and the target must be two of")
        return source, target

    def layout(self, start: int, source: int, target: int) -> Layout:
        columns, notes = {"source": source, "target": target}, []
        ours = self._languages.target
        # A heading that is repeated for each language follows that language's column.
        for at in (*range(target, len(self.cells)), *range(target)):
            role, language = self._headings[at]
            if at in (source, target) or role in (*_TEXTS, "other"):
                continue
            is_targets = not language or same_language(language, ours)
            if role in ("variants", "gender") and self._is_sources(at, source, target):
                role, is_targets = "synonyms", role == "variants"
            if role == "note" and (is_targets or same_language(language, self._languages.source)):
                notes.append(at)
            elif is_targets or role in _OF_EITHER_SIDE:
                columns.setdefault(role, at)
        return Layout(start, len(self.cells), columns, tuple(sorted(notes)), self.cells)

    def _is_sources(self, at: int, source: int, target: int) -> bool:
        """Whether a column speaks of the source, by its heading or by following that column."""
        heading = self._headings[at]
        if heading.language:
            return self._side(heading.language) == "source"
        return source < at < target or (target < source < at and self._headings.count(heading) > 1)

    def _by_language(self, is_first: bool) -> tuple[int, int] | None:
        named = [(at, h.language) for at, h in enumerate(self._headings) if h.role in _TEXTS]
        codes = {code: at for at, code in reversed(named) if code}
        probe = Languages(self._languages.source, self._languages.target)
        pair = probe.pick(list(reversed(codes)))
        if pair and [code for _, code in named].count(pair[1]) > 1:
            raise self._doubt(f"found {pair[1]} more than once in")
        if pair:
            probe.check(self._file)
            self._languages.pick(list(reversed(codes)))
            return codes[pair[0]], codes[pair[1]]
        has_target = any(self._side(code) == "target" for code in codes)
        if has_target and {Heading("term"), Heading("source")} & set(self._headings):
            return None  # As in `Term, German, French`, which the roles settle.
        has_roles = {"source", "target"} <= {role for role, _ in self._headings}
        if any(not same_language(code, next(iter(codes))) for code in codes):
            ours = any(self._side(code) for code in codes)
            if has_roles or (is_first and (ours or len(codes) == len(self.cells))):
                probe.check(self._file)  # A header, but of other languages.
        return None

    def _by_role(self, is_first: bool) -> tuple[int, int] | None:
        """A language outranks a role, and `Term` is whichever side the other column is not."""
        found: dict[str, list[int]] = {}
        for at, (role, language) in enumerate(self._headings):
            if role in _TEXTS:
                found.setdefault(self._side(language) if language else role, []).append(at)
        if "source" not in found or "target" not in found:
            if not is_first and Heading() in self._headings:
                return None
            found.setdefault("target" if "source" in found else "source", found.get("term", []))
        sides = [self._best(found.get(side, [])) for side in ("source", "target")]
        return (sides[0][0], sides[1][0]) if len(sides[0]) == len(sides[1]) == 1 else None

    def _best(self, columns: list[int]) -> list[int]:
        return [at for at in columns if self._headings[at].language] or columns

    def _looks_like_one(self) -> bool:
        """`Term, Definition` does. `Note, Anmerkung` is a pair, and so is `No, Nein`."""
        known = {h for h in self._headings if h.role or self._side(h.language)}
        # A pair's own row may say `forbidden` or `do not translate`.
        known = {h for h in known if not h.role or read_status(h.role) is None}
        filled = [h for h, cell in zip(self._headings, self.cells, strict=True) if cell]
        if len(filled) > 1 and filled[0] == filled[1]:
            return False
        return len(known) > 1 or any(h.role in _TEXTS or len(filled) > 2 for h in known)

    def _side(self, code: str) -> str:
        sides = {"source": self._languages.source, "target": self._languages.target}
        return next((side for side, ours in sides.items() if matches(code, ours)), "")

    def _names(self) -> list[str]:
        counts = Counter(self.cells)
        return [c if c and counts[c] == 1 else str(at + 1) for at, c in enumerate(self.cells)]

    def _doubt(self, cause: str) -> ChoiceError:
        shown = ", ".join(cell[:40] or str(at + 1) for at, cell in enumerate(self.cells[:20]))
        cause = f"{cause} the columns {shown}"
        return _doubt(self._file, self._line, cause, self._names(), self._languages)


def _doubt(
    file: File, line: int, cause: str, names: list[str], languages: Languages
) -> ChoiceError:
    advice = f"head two of them {languages.source} and {languages.target}, or choose them"
    message = str(file.error(f"{cause}; {advice}", line))
    return ChoiceError(message, {"source_column": names, "target_column": names})


def _below_title(rows: Sequence[Row], first: int) -> int:
    """Where a table without a header starts, given its first row of several cells."""
    # A title has no separator, or stands apart. Any other short row is a pair with a side missing.
    return max(
        (i + 1 for i in range(first) if len(rows[i][1]) < 2 or not trim(rows[i][1])), default=0
    )
