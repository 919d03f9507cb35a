"""What is remembered of a translated file from one update to the next."""

import hashlib
from collections import Counter
from typing import Literal, NamedTuple

from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.segment import Segment

NOTHING = "-"  # In place of a digest.

State = Literal[
    "reviewed",  # A person has written or read the translation.
    "machine",
    "waiting",  # The file has no translation yet, or the source in its place.
    "copy",  # It is no text, and follows the source as it is.
    "own",  # Only the translated file has it.
]


class Record(NamedTuple):
    source: str  # Both are digests.
    target: str
    state: State
    name: str


class Names:
    """Tells apart the entries of one file that are called the same."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next(self, name: str) -> str:
        self._seen[name] += 1
        return name if self._seen[name] == 1 else f"{name}#{self._seen[name]}"


def digest(text: str) -> str:
    """The same whichever line ends git has checked the file out with."""
    data = text.replace("\r\n", "\n").encode(errors="surrogatepass")
    return hashlib.blake2s(data, digest_size=4).hexdigest()


def digest_of(text: str, segment: Segment) -> str:
    """Of a text with a segment's tags. They count by their looks: their numbers may differ."""
    if segment.looks:
        text = TAG.sub(lambda tag: f"<{''.join(segment.looks.get(tag[0], '/').split())}>", text)
    return digest(text)
