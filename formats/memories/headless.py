"""The columns of a table without a header, where their content leaves no doubt."""

import re
from collections.abc import Sequence

from redraft.formats.languages import Languages
from redraft.formats.memories.grammar import is_word_class
from redraft.formats.memories.statuses import read_flag, read_status
from redraft.formats.reading import Purpose
from redraft.language.facts import language
from redraft.language.tags import matches

_LONGEST_CODE = 12  # Characters.


def guess_columns(
    rows: Sequence[Sequence[str]], width: int, languages: Languages, purpose: Purpose
) -> dict[str, int] | None:
    """By role. `width` is that of most rows."""
    columns = list(zip(*(cells for cells in rows if len(cells) == width), strict=True))
    before = _glossary_start(columns) if purpose == "glossary" else _memory_start(columns, purpose)
    if before is None or (width > 2 and any(map(_is_numbers, columns[before : before + 2]))):
        return None
    reverse = _runs_backwards(columns[before], columns[before + 1], languages)
    roles = {"source": before + reverse, "target": before + 1 - reverse}
    return roles | ({"document": 0} if before and purpose != "glossary" else {})


def columns_by_codes(rows: Sequence[Sequence[str]], languages: Languages) -> dict[str, int] | None:
    """By role, if each row names its languages: after both texts as in a DeepL glossary, or before
    each as in a Wordfast memory. The first row does not count, since it may be a header."""
    columns = list(zip(*rows[1:], strict=False))
    ours = languages.source, languages.target
    coded = [
        at
        for at, column in enumerate(columns)
        if all(len(cell) < _LONGEST_CODE and languages.named(cell) for cell in column)
        and any(matches(cell, code) for cell in set(column) for code in ours)
    ]
    if coded == [2, 3]:
        texts = [0, 1]
    elif len(coded) == 2 and coded[0] + 2 == coded[1] < len(columns) - 1:
        texts = [at + 1 for at in coded]
    else:
        return None
    roles = "source", "target", "source_lang", "target_lang"
    return dict(zip(roles, texts + coded, strict=True))


def _has_no_words(column: Sequence[str]) -> bool:
    return not any(map(str.isalpha, "".join(column)))


def _is_numbers(column: Sequence[str]) -> bool:
    return any(map(str.isdigit, "".join(column))) and _has_no_words(column)


def _glossary_start(columns: Sequence[Sequence[str]]) -> int | None:
    """OmegaT's layout: source, target and a comment. A number or nothing may come first."""
    start = int(len(columns) > 2 and _has_no_words(columns[0]))
    if len(columns) - start > 3 or any(map(_describes, columns[start : start + 2])):
        return None
    return start


def _memory_start(columns: Sequence[Sequence[str]], purpose: Purpose) -> int | None:
    if len(columns) == 2:
        return 0
    if purpose == "stream" or _labels(columns[0]):
        return 1
    return 0 if all(map(_labels, columns[2:])) and not _describes(columns[1]) else None


def _describes(column: Sequence[str]) -> bool:
    """Whether a column holds only word classes, or repeats flags and statuses."""
    cells = [cell for cell in column if cell.strip()]
    if all(map(is_word_class, cells)):
        return bool(cells)
    return len(set(cells)) < len(cells) and all(
        read_flag(cell) is not None or read_status(cell) not in (None, "untranslatable")
        for cell in cells
    )


def _runs_backwards(first: Sequence[str], second: Sequence[str], languages: Languages) -> bool:
    """Whether function words leave no doubt that the target language comes first."""
    source, target = (language(code).closed_class for code in (languages.source, languages.target))

    def cells_with(words: frozenset[str], column: Sequence[str]) -> int:
        telling = {word for word in words if len(word) > 2}
        return sum(not telling.isdisjoint(cell.lower().split()) for cell in column)

    forwards = cells_with(source - target, first) + cells_with(target - source, second)
    backwards = cells_with(source - target, second) + cells_with(target - source, first)
    return backwards > max(4 * forwards, len(first) / 4, 3)


def _labels(column: Sequence[str]) -> bool:
    """Whether cells look like names of documents, ids or scores rather than like text."""
    repeats = len(set(column)) <= len(column) / 2
    return repeats or all(" " not in cell.strip() and re.search(r"\d", cell) for cell in column)
