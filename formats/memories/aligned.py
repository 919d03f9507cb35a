"""Two files of which each line translates the same line of the other."""

from collections.abc import Iterator
from itertools import zip_longest

from redraft.formats.file import File
from redraft.formats.unit import Unit
from redraft.text.errors import InputError


def read_aligned(sources: File, targets: File) -> Iterator[Unit]:
    source_lines = target_lines = 0
    uneven = False
    for line, (source, target) in enumerate(zip_longest(sources.lines(), targets.lines()), 1):
        source_lines += source is not None
        target_lines += target is not None
        if source is not None and target is not None:
            yield Unit(source.strip(" \r\n"), target.strip(" \r\n"), line=line)
        elif (source or target).strip():  # Blank lines at the end shift nothing.
            uneven = True
    if uneven:
        raise InputError(
            f"{sources.name} has {source_lines} lines but {targets.name} has {target_lines}; "
            "line-aligned files need the same number"
        )
