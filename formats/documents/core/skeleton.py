"""The text of a file, and the patches that turn it into its translation."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import NamedTuple, Self

from redraft.formats.documents.core.runs import Markup, Run, Span, flatten, plain_text
from redraft.formats.documents.core.units import TextUnit, Units
from redraft.formats.encoding import join_surrogates
from redraft.formats.file import File
from redraft.formats.limits import reached
from redraft.text.errors import InputError

Writer = Callable[[Sequence[Run]], str]  # Spells a translation in the file's syntax.

_ALPHANUMERIC = re.compile(r"[^\W_]")
_QUOTED = 20  # Characters.
_LINE_END = re.compile(r"\n|\r(?:\r?\n)?")
_REST_OF_LINE = re.compile(rf"[ \t]*(?:{_LINE_END.pattern})?")


class _Patch(NamedTuple):
    span: Span
    text: str | Callable[[], str | None]  # None leaves the span as it is.


class Skeleton:
    """Patches may nest, as a picture's description does in a paragraph, but must not cross."""

    def __init__(self, file: File, units: Units | None = None, declared: str | None = None) -> None:
        """`declared` is the encoding that holds unless the file has a byte-order mark."""
        self.file, self.units = file, units or Units()
        self.note = ""  # For the units that are added without one.
        self.is_copy = False  # While set, added units follow earlier ones that read the same.
        self.last_steps: list[Callable[[str], str]] = []  # What `write` does to the patched text.
        self.starts: list[tuple[TextUnit, int]] = []  # Each unit, with its offset in the text.
        self._patches: list[_Patch] = []
        self._copies: list[Callable[[], None]] = []
        self.original = file.text(declared)
        self.text = self.original.text
        self.newline = found[0] if (found := _LINE_END.search(self.text)) else "\n"

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def error(self, cause: str, offset: int) -> InputError:
        return self.file.error(cause, len(_LINE_END.findall(self.text, 0, offset)) + 1)

    def broken(self, syntax: str, cause: str, offset: int) -> InputError:
        """With the text at fault as Python spells it, which shows a tab or a no-break space."""
        found = _LINE_END.split(self.text[offset : offset + _QUOTED])[0]
        return self.error(f"broken {syntax}: {cause}" + f", at {found!r}" * bool(found), offset)

    def indent_at(self, offset: int) -> str:
        """The line break and the indentation before an offset; empty in the middle of a line."""
        start = offset
        while start and self.text[start - 1] in " \t":
            start -= 1
        return self.newline + self.text[start:offset] if self.text[start - 1] in "\r\n" else ""

    def whole_lines(self, span: Span) -> Span:
        """If the span begins its line: with its indentation, and with the line break after it."""
        indent, rest = self.indent_at(span.start), _REST_OF_LINE.match(self.text, span.end)
        if not (rest and (indent or span.start == 0)):
            return span
        return Span(span.start - len(indent.lstrip("\r\n")), rest.end())

    def add(
        self, span: Span, runs: Sequence[Run], write: Writer, *, key: str = "", note: str = ""
    ) -> TextUnit:
        """Offer the runs for translation, unless they hold no words. `span` is what it replaces."""
        unit = TextUnit(runs, join_surrogates(key), join_surrogates(note) or self.note)
        unit.start = span.start
        if _ALPHANUMERIC.search(unit.plain):
            if not (self.is_copy and self.units.follow(unit)):
                self.units.add(unit)
                reached(len(self.units.by_id), self.file.name)
            self.place(unit, span, write)
        return unit

    def add_string(
        self, span: Span, text: str, quote: Callable[[str], str], *, key: str = "", note: str = ""
    ) -> None:
        """As `add`, for text that has no codes."""
        runs = [Run(join_surrogates(text))]
        self.add(span, runs, lambda new: quote(plain_text(new)), key=key, note=note)

    def keep(self, text: str) -> None:
        """For text that is not offered for translation, but that others may repeat."""
        self.units.add(unit := TextUnit([Run(text)]))
        self.units.kept.add(unit)

    def add_later(self, add: Callable[[], None]) -> None:
        """For text that repeats another, which may come further on. `add_copies` calls `add`."""
        self._copies.append(add)

    def add_copies(self) -> None:
        self.is_copy = True
        for add in self._copies:
            add()
        self._copies.clear()

    def mirror(self, span: Span, text: str, quote: Callable[[str], str]) -> None:
        """Keep a span in step with the unit that reads `text`, if there is one."""
        unit = TextUnit([Run(text)])
        if self.units.follow(unit):
            self.place(unit, span, lambda runs: quote(plain_text(runs)))

    def place(self, unit: TextUnit, span: Span, write: Writer) -> None:
        self.starts.append((unit, span.start))
        self.replace(span, lambda: write(unit.translation) if unit.translation else None)

    def replace(self, span: Span, text: str | Callable[[], str | None]) -> None:
        self._patches.append(_Patch(span, text))

    def remove(self, spans: Iterable[Span]) -> None:
        """Leave spans out, with every patch that starts in one of them."""
        ordered = sorted(spans)

        def is_removed(offset: int) -> bool:
            before = bisect_right(ordered, offset, key=lambda span: span.start)
            return before > 0 and offset < ordered[before - 1].end

        self._patches = [patch for patch in self._patches if not is_removed(patch.span.start)]
        self._patches += [_Patch(span, "") for span in ordered]

    def insert(self, offset: int, text: str | Callable[[], str | None]) -> None:
        self.replace(Span(offset, offset), text)

    def duplicate(self, span: Span, separator: str) -> Self:
        """Insert a copy of a span before it. Returns the skeleton on which to patch the copy."""
        twin = copy(self)
        twin._patches = []
        self.insert(span.start, lambda: twin._sorted().render((span,)) + separator)
        return twin

    def join(self, runs: Iterable[Run], escape: Callable[[str], str]) -> str:
        """The usual writer: text is escaped, and each code is spelled as the file had it."""
        return "".join(escape(p) if isinstance(p, str) else self.render(p) for p in flatten(runs))

    def render(self, markup: Markup) -> str:
        return "".join(part if isinstance(part, str) else self._patched(part) for part in markup)

    def write(self) -> bytes:
        text = self._sorted()._patched(Span(-1, len(self.text) + 1))
        for step in self.last_steps:
            text = step(text)
        # Only HTML and XML declare an encoding that can lack a character.
        return self.original.encode(text, "xmlcharrefreplace")

    def _sorted(self) -> Self:
        # At one offset insertions come first, and then a patch comes before those within it.
        self._patches.sort(key=lambda p: (p.span.start, p.span.start < p.span.end, -p.span.end))
        return self

    def _patched(self, span: Span) -> str:
        parts = []
        done = max(span.start, 0)
        first = bisect_left(self._patches, span.start, key=lambda patch: patch.span.start)
        for index in range(first, len(self._patches)):
            (start, end), text = self._patches[index]
            if start >= span.end:
                break
            if start < done or end > span.end or end == span.start:
                continue
            if (new := text if isinstance(text, str) else text()) is not None:
                parts += [self.text[done:start], new]
                done = end
        return "".join([*parts, self.text[done : span.end]])
