"""What a translation request returns.

Every span is a pair of offsets in code points, into the source text or the translation.
"""

from dataclasses import dataclass, field

from redraft.engine.quality.lapses import Lapse

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Link:
    """A source word and a target word that translates it."""

    source: Span
    target: Span


@dataclass(frozen=True, slots=True)
class AppliedRule:
    """One rule of the best derivation."""

    source: str  # As in `the [X,1] of [X,2]`.
    target: str
    source_spans: list[Span]  # The words that the rule itself translates, without its gaps.
    target_spans: list[Span]
    features: dict[str, float]
    postedits: list[str]  # Ids of the newest post-edits that yield it.


@dataclass(frozen=True, slots=True)
class Hint:
    """A change that post-edits or a term suggest, but not surely enough for it to be made."""

    span: Span  # Of the words that it would replace.
    old: str
    new: str
    postedits: list[str]  # Ids of those that chose the new words. A term's hint has none.


@dataclass(frozen=True, slots=True)
class Translation:
    text: str
    alternatives: list[str] = field(default_factory=list)  # Next best first, all distinct.
    alignment: list[Link] = field(default_factory=list)  # With `explain` only.
    rules: list[AppliedRule] = field(default_factory=list)  # With `explain` only.
    exact_match: str | None = None  # The post-edit that confirmed this very text.
    warnings: list[str] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)  # The likeliest first, for each sentence.
    # The word edits to expect per word, from 0 to 1. A completion has none.
    expected_edit_rate: float | None = None
    doubtful: list[Span] = field(default_factory=list)  # Words likely to be edited, with `explain`.
    findings: list[Lapse] = field(default_factory=list)  # Where its meaning seems to differ.
