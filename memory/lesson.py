"""A post-edit as an engine holds it, and the data derived from it that the store keeps."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

import numpy as np
from msgspec import DecodeError, Meta, Struct, field, json
from numpy.typing import NDArray

from redraft.grammar.aligned_pair import AlignedPair
from redraft.grammar.rules import Link
from redraft.language.address import Address
from redraft.native._native import Vocabulary
from redraft.store.records import PostEdit

MAX_ALIGNED_TOKENS = 1000  # Per side. A longer post-edit is recalled whole, but not aligned.

_Forms = Annotated[list[Annotated[str, Meta(min_length=1)]], Meta(max_length=MAX_ALIGNED_TOKENS)]
_Position = Annotated[int, Meta(ge=0)]
_Positions = list[_Position]

# Derived data of an earlier version is read, and its post-edit is then aligned anew.
VERSION = 2
KEY_BYTES = 12  # Three hashes, under which the edits of a word are counted.


class Trial(Struct, frozen=True, gc=False, array_like=True):
    """A change that earlier post-edits proposed for a draft, and what the translator made of it."""

    log_odds: float  # That it would be wanted, by its own record.
    is_standing: bool  # Whether the newest use of its source phrase was this very correction.
    was_wanted: bool
    was_decided: bool  # Whether it or the draft's words were wanted, and not some others.


class Respelling(Struct, frozen=True, gc=False, array_like=True):
    """A change of spelling or punctuation, which needs no source word."""

    kind: Literal["word", "letters", "gap", "quotes"]
    old: str
    new: str


class Outcome(Struct, frozen=True, gc=False, array_like=True):
    """The editing that a translation was expected to need, and what it got."""

    expected: Annotated[float, Meta(ge=0, le=1)]
    was_flagged: bool  # Whether a check of its meaning had found something.
    layout: str  # Of the features.
    features: bytes
    rate: Annotated[float, Meta(ge=0, le=1)]
    keys: bytes  # `KEY_BYTES` for each of its words.
    edited: bytes  # For each of its words, 1 or 0.
    sources: bytes  # The same for each source word's translation.
    was_corrected: bool = False  # Whether the engine had changed its draft.

    def __post_init__(self) -> None:
        if len(self.keys) != KEY_BYTES * len(self.edited):
            raise ValueError("the keys do not fit the words")


class Findings(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """What a post-edit shows about the edit itself. It is stored and held in the same form."""

    deliberate: bool = False  # Whether so few words were changed that each change must be meant.
    doubtful: bool = False  # Whether the target seems to belong to another source.
    edits: int = 0  # The words in which the target differs from the draft.
    address: Address | None = None  # How it addresses the reader, if it does.
    # Positions of target words that the draft lacked.
    changed: tuple[_Position, ...] = ()
    # Positions of source words that were corrected, if their place in the sentence is any guide.
    guessed: tuple[_Position, ...] = ()
    senses: bytes = b""  # Of the source words in turn, if an encoder has read them.
    trials: tuple[Trial, ...] = ()
    respellings: tuple[Respelling, ...] = ()
    outcome: Outcome | None = None


class Derived(Findings, frozen=True):
    """Computed once, when the post-edit arrives, so that a restart or a replica learns the same.

    This is a stored format: fields may be added, with defaults, but not changed. A restart parses
    one for every post-edit, which msgspec does more quickly than pydantic.
    """

    source: _Forms = field(default_factory=list)
    target: _Forms = field(default_factory=list)
    # Source and target positions in turn. The sure links come first, and then so many `doubts`.
    links: _Positions = field(default_factory=list)
    doubts: _Position = 0
    # The translation before any correction was made in it, by the engine or by the translator.
    draft: _Forms = field(default_factory=list)
    draft_links: _Positions = field(default_factory=list)  # Only the sure ones.
    version: int = 1
    segmentation: str = ""  # The segmenters that cut its words.
    separators: dict[str, str] = field(default_factory=dict)
    step: dict[str, float] = field(default_factory=dict)  # Of the weights.

    def __post_init__(self) -> None:
        if (
            (self.links and _stray(self.links, self.source, self.target))
            or (self.draft_links and _stray(self.draft_links, self.source, self.draft))
            or (self.changed and max(self.changed) >= len(self.target))
            or 2 * self.doubts > len(self.links)
        ):
            raise ValueError("a position is outside its sentence")

    @property
    def sure_links(self) -> list[Link]:
        return _paired(self.links[: len(self.links) - 2 * self.doubts])

    @property
    def sure_draft_links(self) -> list[Link]:
        return _paired(self.draft_links)

    @staticmethod
    def flatten(links: Sequence[Link]) -> list[int]:
        return list(chain.from_iterable(links))

    @classmethod
    def from_json(cls, data: str) -> Self:
        return json.decode(data, type=cls)

    def to_json(self) -> str:
        return json.encode(self).decode()


def _stray(links: Sequence[int], source: Sequence[str], target: Sequence[str]) -> bool:
    """Whether one lacks an end, or reaches beyond the words."""
    return len(links) % 2 == 1 or max(links[::2]) >= len(source) or max(links[1::2]) >= len(target)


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
    doubts: int
    draft: Sequence[int]
    flat_draft_links: Sequence[int]
    separators: dict[str, str] | None
    step: Step | None

    # 0 for a workspace's own, 1 for one that it is lent, and 2 for a pair of the model's corpus.
    depth: ClassVar[int] = 0

    @classmethod
    def encode(
        cls, sequence: int, postedit: PostEdit, derived: Derived, vocabulary: Vocabulary
    ) -> Self:
        return cls(
            sequence,
            postedit,
            array("i", vocabulary.pack(derived.source)),
            array("i", vocabulary.pack(derived.target)),
            array("h", derived.links),
            derived.doubts,
            array("i", vocabulary.pack(derived.draft)) if derived.draft else (),
            array("h", derived.draft_links) if derived.draft else (),
            derived.separators or None,
            Step.of(derived.step) if derived.step else None,
            deliberate=derived.deliberate,
            doubtful=derived.doubtful,
            edits=derived.edits,
            address=derived.address,
            changed=derived.changed,
            guessed=derived.guessed,
            senses=derived.senses,
            trials=derived.trials,
            respellings=derived.respellings,
            outcome=derived.outcome,
        )

    @property
    def links(self) -> list[Link]:
        return _paired(self.flat_links)

    @property
    def sure_links(self) -> list[Link]:
        return _paired(self.flat_links[: len(self.flat_links) - 2 * self.doubts])

    @property
    def draft_links(self) -> list[Link]:
        return _paired(self.flat_draft_links)

    @property
    def pair(self) -> AlignedPair:
        return AlignedPair(self.source, self.target, self.links)


def _paired(flat: Sequence[int]) -> list[Link]:
    positions = iter(flat)
    return list(zip(positions, positions))  # noqa: B905 - It is read twice for each link.


def pack_pairs(
    lessons: Sequence[Lesson],
) -> tuple[NDArray[np.int32], NDArray[np.int16], NDArray[np.int32]]:
    """Their words, links and sizes, as native/packed_pairs.hh reads them."""
    parts = [part for it in lessons for part in (it.source, it.target, it.flat_links)]
    sizes = np.array(list(map(len, parts)), np.int32)
    links = np.frombuffer(b"".join(parts[2::3]), np.int16)
    del parts[2::3]
    return np.frombuffer(b"".join(parts), np.int32), links, sizes
