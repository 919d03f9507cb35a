"""Text units: the paragraphs, cues or strings of a file, under ids that follow from their text."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from redraft.formats.documents.core.runs import Code, Run, Span, plain_text
from redraft.formats.documents.core.spacing import respaced
from redraft.formats.documents.core.tagging import Tagged


class TextUnit:
    """Places in it are offsets into `plain`, where pairs of codes take no room."""

    __slots__ = "_starts", "followers", "key", "note", "plain", "runs", "start", "translation"

    def __init__(self, runs: Sequence[Run], key: str = "", note: str = "") -> None:
        self.runs, self.key, self.note = runs, key, note
        self.start = 0  # Where it lies in a file of text.
        self.plain = plain_text(runs)
        self.translation: list[Run] | None = None
        self.followers: list[TextUnit] = []  # Copies that the file keeps of this text.
        self._starts = [0, *accumulate(len(run.plain) for run in runs)]

    def slice(self, start: int, end: int) -> list[Run]:
        if start >= end:
            return []
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)
        runs = list(self.runs[first:last])
        for index in {first, last - 1}:
            run, at = self.runs[index], self._starts[index]
            if at < start or end < self._starts[index + 1]:
                runs[index - first] = Run(run.plain[max(start - at, 0) : end - at], run.pairs)
        return runs

    def translate(self, targets: Sequence[tuple[Span, str]], spaces: bool | None = None) -> None:
        """Set `translation` from the targets of some spans, in order. The rest stays as it is.

        `spaces` says whether to put one between sentences. None keeps those of the source.
        """
        # An app's codes are placeholders, which a language may have no use for.
        new = [Tagged(self.slice(*at)).read(it, may_omit=bool(self.key)) for at, it in targets]
        starts = [*(span.start for span, _ in targets), len(self.plain)]
        runs = self.slice(0, starts[0])
        for n, (span, _) in enumerate(targets):
            rest = self.slice(span.end, starts[n + 1])
            if spaces is not None:
                following = new[n + 1][0] if n + 1 < len(new) and new[n + 1] else Run("")
                rest = respaced(new[n], rest, following, spaces)
            runs += new[n] + rest
        runs = list(_without_repeats(runs))
        self.translation = runs if targets else None
        for follower in self.followers:
            if targets and not follower.has_codes:
                follower.translation = [Run(plain_text(runs))]
            else:
                follower.translate(targets, spaces)

    @property
    def has_codes(self) -> bool:
        return any(run.pairs or not run.is_text for run in self.runs)


class Units:
    """The text units of a document by id, in reading order."""

    def __init__(self) -> None:
        self.by_id: dict[str, TextUnit] = {}
        self.kept: set[TextUnit] = set()  # These stay as they are, and so do their copies.
        self._ids = Ids()
        self._latest: dict[str, TextUnit] = {}

    def add(self, unit: TextUnit) -> None:
        self.by_id[self._ids.next(unit.key, unit.plain)] = self._latest[unit.plain] = unit

    def follow(self, unit: TextUnit) -> bool:
        """Have it share the translation of the latest unit that reads the same, if there is one."""
        leader = self._latest.get(unit.plain)
        if not leader or (
            unit.has_codes and Tagged(unit.runs).source != Tagged(leader.runs).source
        ):
            return False
        leader.followers.append(unit)
        return True


class Ids:
    """An id stays the same whatever is added to or taken from the file elsewhere."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next(self, key: str, text: str) -> str:
        content = f"{key}\n{text}".encode(errors="surrogatepass")
        digest = hashlib.blake2s(content, digest_size=5).hexdigest()
        self._seen[digest] += 1
        return digest if self._seen[digest] == 1 else f"{digest}.{self._seen[digest]}"


def _without_repeats(runs: Iterable[Run]) -> Iterator[Run]:
    """Only formatting may open twice: a link or a bookmark can have an id of its own."""
    closed: set[Code] = set()
    opened: tuple[Code, ...] = ()
    for run in runs:
        closed.update(pair for pair in opened if not pair.is_style and pair not in run.pairs)
        opened = tuple(pair for pair in run.pairs if pair not in closed)
        yield Run(run.content, opened)
