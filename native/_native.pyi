"""The extension module. The C++ headers say what each part does."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Words: TypeAlias = Sequence[int]
_Pair: TypeAlias = tuple[int, int]
_Links: TypeAlias = Sequence[_Pair]
_PackedPairs: TypeAlias = tuple[NDArray[np.int32], NDArray[np.int16], NDArray[np.int32]]
_Rule: TypeAlias = tuple[list[int], list[_Pair], list[tuple[int, float]], list[int]]
_Site: TypeAlias = tuple[_Pair, list[_Pair]]

FEATURE_NAMES: list[str]
MAX_ARITY: int
MAX_SENTENCE: int

class Vocabulary:
    def __init__(self, base: Vocabulary | None = None) -> None: ...
    def __len__(self) -> int: ...
    def find(self, form: str, /) -> int: ...
    def encode(self, forms: Sequence[str], /) -> list[int]: ...
    def pack(self, forms: list[str], /) -> bytes: ...
    def decode(self, words: _Words, /) -> list[str]: ...

class Lexicon:
    def __init__(
        self,
        row_starts: NDArray[np.int64],
        targets: NDArray[np.int32],
        counts: NDArray[np.int32],
        source_marginals: NDArray[np.int32],
        target_marginals: NDArray[np.int32],
    ) -> None: ...
    def add(self, source: _Words, target: _Words, links: _Links, /) -> None: ...
    def add_all(self, pairs: _PackedPairs, /) -> None: ...
    def remove(self, source: _Words, target: _Words, links: _Links, /) -> None: ...
    def count(self, source: int, target: int, /) -> int: ...
    def source_count(self, word: int, /) -> int: ...
    def target_count(self, word: int, /) -> int: ...

def force_align(
    source: _Words,
    target: _Words,
    lexicon: Lexicon,
    vocabulary: Vocabulary,
    anchors: _Links,
    last_class: int,
    zones: Sequence[Sequence[int]],
    affinities: Sequence[float] = (),
    is_prefix: bool = False,
) -> dict[_Pair, float]: ...
def pack_pair(source: _Words, target: _Words, links: _Links, /) -> bytes: ...

class Bitext:
    def __init__(self, tokens: NDArray[np.int64], suffixes: NDArray[np.uint32]) -> None: ...
    def positions(self, phrase: _Words, limit: int, /) -> list[int]: ...
    def similar(
        self, sentence: _Words, pair_starts: NDArray[np.uint32], limit: int, /
    ) -> list[int]: ...

class BitextSample:
    def __init__(
        self, bitext: Bitext, *, sample_size: int = 0, rule_limit: int = 0, last_class: int = 0
    ) -> None: ...
    def prepare(self, sentence: _Words, /) -> None: ...

class LookupTable:
    def add(
        self, sequence: int, source: _Words, target: _Words, links: _Links, scopes: Sequence[int], /
    ) -> None: ...
    def add_all(
        self, sequences: Sequence[int], pairs: _PackedPairs, scopes: Sequence[Sequence[int]], /
    ) -> None: ...
    def remove(self, sequence: int, /) -> None: ...
    def similar(self, sentence: _Words, limit: int, /) -> list[int]: ...
    def usages(
        self, word: int, scopes: Sequence[int], limit: int, /
    ) -> list[tuple[int, list[int], list[int]]]: ...

class Grammar:
    def __init__(self, length: int, /) -> None: ...
    def add(
        self, rules: Sequence[_Rule], sites: Sequence[_Site], assured: bool = False
    ) -> None: ...
    def rule(self, side: int, index: int, /) -> _Rule: ...
    def site(self, index: int, /) -> _Site: ...
    def sides(self) -> list[tuple[_Site, list[_Rule]]]: ...
    def remainder(self, prefix: _Words, covered: Sequence[bool], last_class: int, /) -> Grammar: ...
    def target_words(self) -> list[int]: ...
    def census(self) -> list[int]: ...

class ExtractionWork:
    occurrences: int
    match_seconds: float
    extract_seconds: float
    score_seconds: float

def extract_grammar(
    sentence: _Words,
    bitext: BitextSample,
    postedits: LookupTable,
    lexicon: Lexicon,
    *,
    scopes: Sequence[int] = ...,
    draft: LookupTable | None = None,
    lookup_limit: int = 0,
) -> tuple[Grammar, ExtractionWork]: ...

class StaticModel:
    def __init__(self, path: str = ..., vocabulary_size: int = ..., /) -> None: ...
    def load_classes(self, path: str, classes: _Words, rare: int, /) -> None: ...
    @staticmethod
    def compile(arpa: str, binary: str, /) -> None: ...
    def log10_probability(self, before: _Words, word: int, /) -> float: ...

class CacheModel:
    def __init__(self, sentences: Sequence[_Words] = ...) -> None: ...
    def snapshot(self) -> CacheModel: ...
    def add(self, sentence: _Words, /) -> None: ...
    def add_targets(self, pairs: _PackedPairs, /) -> None: ...
    def remove(self, sentence: _Words, /) -> None: ...
    def probability(self, before: _Words, word: int, /) -> float: ...

class RuleUse:
    side: int
    index: int
    site: int
    target_positions: list[int]

class Derivation:
    words: list[int]
    links: list[_Pair]
    rules: list[RuleUse]
    score: float
    features: NDArray[np.float32]

def decode(
    grammar: Grammar,
    weights: NDArray[np.float32],
    model: StaticModel,
    *,
    caches: Sequence[CacheModel | None] = ...,
    k: int = 1,
    pop_limit: int = 200,
    beam: float = ...,
    zones: Sequence[_Pair] = ...,
    terms: Sequence[tuple[_Pair, _Words]] = ...,
    prefix: _Words = ...,
) -> tuple[list[Derivation], int]: ...
