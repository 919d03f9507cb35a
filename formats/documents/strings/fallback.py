"""Leaving unfinished strings out of a file whose app then falls back on another language.

A message goes as a whole: a plural that lacks a form, or a list that lacks an item, would be wrong
rather than missing. Apple's files are not of this kind, since an app shows the key of a string that
they lack.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping

from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.units import TextUnit
from redraft.formats.documents.segment import Edit
from redraft.formats.file import File


class Progress:
    """Where a file's finished strings are, and where its unfinished ones."""

    def __init__(self, skeleton: Skeleton, unfinished: Collection[TextUnit]) -> None:
        self._finished = sorted(at for it, at in skeleton.starts if it not in unfinished)
        self._unfinished = sorted(at for it, at in skeleton.starts if it in unfinished)

    def has_finished(self, span: Span) -> bool:
        return _any_within(self._finished, span)

    def has_unfinished(self, span: Span) -> bool:
        return _any_within(self._unfinished, span)


class FallbackDocument(TextDocument):
    """A format adds the span of each message to `messages`, or else overrides `_unfinished`."""

    is_prose = False

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        self.messages: list[Span] = []
        super().__init__(file, source_lang, target_lang)

    def write_finished(self, edits: Mapping[int, Edit]) -> bytes:
        """As `write`, but only with the messages whose segments all have a confirmed edit.

        The others are gone for good: open the file again to write it whole.
        """
        unfinished = {
            self.units.by_id[self._place(segment.id)[0]]
            for index, segment in enumerate(self.segments)
            if not (index in edits and edits[index].confirmed)
        }
        self.skeleton.remove(self._unfinished(Progress(self.skeleton, unfinished)))
        return self.write_anew(edits)

    def _unfinished(self, progress: Progress) -> Iterable[Span]:
        """The spans to take out of the file."""
        return map(self.skeleton.whole_lines, filter(progress.has_unfinished, self.messages))


def _any_within(offsets: list[int], span: Span) -> bool:
    return bisect_left(offsets, span.start) < bisect_left(offsets, span.end)
