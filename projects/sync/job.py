"""What a sync of one file is asked, and what it answers. A server and a store share both."""

import hashlib
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import Literal

Side = Literal["git", "server"]
Level = Literal["error", "warning", "notice"]


@dataclass(frozen=True, slots=True)
class Policy:
    reviewed_only: bool = False  # Machine text stays in the project until someone confirms it.
    max_edit_rate: float | None = None  # So does that which is expected to need more editing.
    prefer: Side | None = None  # Who wins a conflict.
    prune: bool = False  # Also remove the entries that the source is not known to have had.

    @property
    def withholds(self) -> bool:
        return self.reviewed_only or self.max_edit_rate is not None

    def admits(self, expected_edit_rate: float | None) -> bool:
        """Whether a machine translation goes into the file."""
        if self.reviewed_only or self.max_edit_rate is None:
            return not self.reviewed_only
        return expected_edit_rate is not None and expected_edit_rate <= self.max_edit_rate


@dataclass(frozen=True, slots=True)
class Job:
    project: str  # Its name.
    source_lang: str
    target_lang: str
    source_name: str  # Both are paths within the repository.
    target_name: str
    source: bytes
    target: bytes  # Empty if there is no such file yet.
    lock: str  # This file's section of it.
    policy: Policy = Policy()

    @property
    def seal(self) -> str:
        """Equal for jobs that come to the same, as long as nothing changes in the project."""
        parts = self.source, self.target, self.lock.strip().encode()
        digests = [hashlib.sha256(it).hexdigest() for it in parts]
        facts = version("redraft"), self.target_name, self.policy, digests
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]

    def after(self, outcome: "Outcome") -> "Job":
        target = self.target if outcome.target is None else outcome.target
        source = target if self.source_name == self.target_name else self.source
        return replace(self, source=source, target=target, lock=outcome.lock)


@dataclass(frozen=True, slots=True)
class Note:
    level: Level  # An error fails `--check`.
    kind: str  # Such as `missing` or `conflict`, or the name of a check.
    key: str
    line: int  # In the translated file. Zero if that lacks the string.
    message: str


@dataclass(slots=True)
class Outcome:
    target: bytes | None  # None if the file stays as it is.
    lock: str
    counts: dict[str, int] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
