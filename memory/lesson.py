"""A post-edit as an engine holds it, and the data derived from it that the store keeps."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Annotated, NamedTuple, Self

import numpy as np
from msgspec import DecodeError, Meta, Struct, field, json
from numpy.typing import NDArray

from redraft.grammar.aligned_pair import AlignedPair
from redraft.grammar.rules import Link
from redraft.native._native import Vocabulary
from redraft.store.records import PostEdit
from redraft.text.words.address import Address

MAX_ALIGNED_TOKENS = 1000  # Per side. A longer post-edit is recalled whole, but not aligned.

_Forms = Annotated[list[Annotated[str, Meta(min_length=1)]], Meta(max_length=MAX_ALIGNED_TOKENS)]
_Positions = list[Annotated[int, Meta(ge=0)]]


class Findings(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """What a post-edit shows about the edit itself. It is stored and held in the same form."""

    deliberate: bool = False  # Whether so few words were changed that each change must be meant.
    pointed: bool = False  # Whether, besides, the text was edited in just one place.
    doubtful: bool = False  # Whether the target seems to belong to another source.
    draft_kept: float | None = None  # How much of its draft survived, from 0 to 1.
    changes_kept: float | None = None  # The share of earlier deliberate changes that it repeats.
    address: Address | None = None  # How it addresses the reader, if it does.


class Derived(Findings, frozen=True):
    """Computed once, when the post-edit arrives, so that a restart or a replica learns the same.

    This is a stored format: fields may be added, with defaults, but not changed. A restart parses
    one for every post-edit, which msgspec does more quickly than pydantic.
    """

    source: _Forms = field(default_factory=list)
    target: _Forms = field(default_factory=list)
    # Source and target positions in turn.
    links: _Positions = field(default_factory=list)
    rejected: _Forms = field(default_factory=list)  # Words that were shown and not kept.
    # Positions of target words that the engine would not have chosen.
    changed: _Positions = field(default_factory=list)
    separators: dict[str, str] = field(default_factory=dict)
    step: dict[str, float] = field(default_factory=dict)  # Of the weights.

    def __post_init__(self) -> None:
        links, changed = self.links, self.changed
        if (
            len(links) % 2
            or (
                links
                and (max(links[::2]) >= len(self.source) or max(links[1::2]) >= len(self.target))
            )
            or (changed and max(changed) >= len(self.target))
        ):
            raise ValueError("a position is outside its sentence")

    @staticmethod
    def flatten(links: Sequence[Link]) -> list[int]:
        return list(chain.from_iterable(links))

    @classmethod
    def from_json(cls, data: str) -> Self:
        return json.decode(data, type=cls)

    def to_json(self) -> str:
        return json.encode(self).decode()


def parse_derived(data: str | None) -> Derived | None:
    """None if it is missing or unsound: a backup may have been edited by hand."""
    try:
        return Derived.from_json(data) if data else None
    except (DecodeError, RecursionError):
        return None


class Step(NamedTuple):
    """One update of the weights, packed so that many are small to keep and quick to sum."""

    names: tuple[str, ...]
    doubles: bytes

    @classmethod
    def of(cls, values: Mapping[str, float]) -> Self:
        return cls(_interned(tuple(values)), array("d", values.values()).tobytes())


@lru_cache
def _interned(names: tuple[str, ...]) -> tuple[str, ...]:
    return names


class Lesson(Findings, frozen=True, eq=False):
    """A post-edit as a workspace holds it, with its `Derived` words turned into ids.

    The ids are in arrays, not lists, since a workspace may hold hundreds of thousands of lessons.
    """

    sequence: int
    postedit: PostEdit
    source: "array[int]"
    target: "array[int]"
    flat_links: "array[int]"
    rejected: Sequence[int]
    changed: Sequence[int]  # Words, not positions.
    separators: dict[str, str] | None
    step: Step | None

    @classmethod
    def encode(
        cls, sequence: int, postedit: PostEdit, derived: Derived, vocabulary: Vocabulary
    ) -> Self:
        target = array("i", vocabulary.pack(derived.target))
        return cls(
            sequence,
            postedit,
            array("i", vocabulary.pack(derived.source)),
            target,
            array("h", derived.links),
            array("i", vocabulary.pack(derived.rejected)) if derived.rejected else (),
            array("i", [target[j] for j in derived.changed]) if derived.changed else (),
            derived.separators or None,
            Step.of(derived.step) if derived.step else None,
            deliberate=derived.deliberate,
            pointed=derived.pointed,
            doubtful=derived.doubtful,
            draft_kept=derived.draft_kept,
            changes_kept=derived.changes_kept,
            address=derived.address,
        )

    @property
    def links(self) -> list[Link]:
        positions = iter(self.flat_links)
        return list(zip(positions, positions))  # noqa: B905 - It is read twice for each link.

    @property
    def pair(self) -> AlignedPair:
        return AlignedPair(self.source, self.target, self.links)


def pack_pairs(
    lessons: Sequence[Lesson],
) -> tuple[NDArray[np.int32], NDArray[np.int16], NDArray[np.int32]]:
    """Their words, links and sizes, as native/packed_pairs.hh reads them."""
    parts = [part for it in lessons for part in (it.source, it.target, it.flat_links)]
    sizes = np.array(list(map(len, parts)), np.int32)
    links = np.frombuffer(b"".join(parts[2::3]), np.int16)
    del parts[2::3]
    return np.frombuffer(b"".join(parts), np.int32), links, sizes
