"""Counting the words of files that are in no project."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from redraft.formats.documents.opening import format_of
from redraft.formats.file import File
from redraft.projects.quote.analysis import Analysis, Line, Quoted, figures, summed
from redraft.projects.quote.fuzzy import FuzzyIndex


class Counted(NamedTuple):
    lines: list[Line]
    warnings: list[str]

    def summary(self) -> dict[str, Any]:
        """The words of all files at the top level, beside each unit and each file."""
        whole = figures(summed(self.lines))
        each = [{"name": line.name, **figures(line.tally)} for line in self.lines]
        return {**whole["words"], **whole, "files": each}


def count_files(files: Sequence[File], languages: tuple[str, str], index: FuzzyIndex) -> Counted:
    analysis, counted = Analysis(index, languages[0]), Counted([], [])
    for file in files:
        document = format_of(file)(file, *languages)
        quoted = (Quoted(it.source, it.key, it.note, it.confirmed) for it in document.segments)
        counted.lines.append(Line(file.name, languages[1], analysis.add(quoted)))
        if document.warning:
            counted.warnings.append(f"{file.name}: {document.warning}")
    return counted
