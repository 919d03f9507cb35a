"""How one workspace's memory looks to another that reads it.

Nothing is copied ahead of need. A lesson is lent when it is asked for, under an id of its own,
and without the names of its document and its people.
"""

from collections import ChainMap, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from threading import Lock
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

from msgspec import structs

from redraft.language.morphology import morphology
from redraft.memory.glossary import Glossary, TermHit
from redraft.memory.lesson import Lesson
from redraft.store.records import PostEdit, Term
from redraft.text.preparing.source import Source

_Key = TypeVar("_Key")
_KEPT = 10_000  # Lent lessons. Those with the latest uses of common words are asked for often.
SHARED = "shared:"  # Starts the id and the document of a lent post-edit.


class LentLesson(Lesson, frozen=True, eq=False, gc=True, weakref=True):
    depth: ClassVar[int] = 1


def lent(postedit: PostEdit, name: object) -> PostEdit:
    """Its owner's reviewers have no say over a reader's translators, so it is not approved."""
    context = replace(postedit.context, document=SHARED + postedit.workspace, translator="")
    own = "mt", "draft", "seconds", "keystrokes", "rating", "reviewer", "overruled"
    blanks: dict[str, Any] = dict.fromkeys(own)
    return replace(postedit, id=f"{SHARED}{name}", context=context, **blanks)


class Lender(Mapping[int, Lesson]):
    """A workspace's lessons by sequence, as all its readers see them. Thread-safe.

    Lessons are told apart by identity, so each is lent as one object for as long as anyone has it.
    """

    def __init__(self, lessons: Mapping[int, Lesson]) -> None:
        self._lessons = lessons
        self._lent: WeakValueDictionary[int, Lesson] = WeakValueDictionary()
        self._kept: deque[Lesson] = deque(maxlen=_KEPT)
        self._lock = Lock()

    def __getitem__(self, sequence: int) -> Lesson:
        if known := self._lent.get(sequence):
            return known
        lesson = self._lessons[sequence]
        fields: dict[str, Any] = structs.asdict(lesson) | {
            "postedit": lent(lesson.postedit, sequence)
        }
        with self._lock:
            self._kept.append(known := self._lent.setdefault(sequence, LentLesson(**fields)))
        return known

    def __iter__(self) -> Iterator[int]:
        return iter(self._lessons)

    def __len__(self) -> int:
        return len(self._lessons)

    def withdraw(self, sequence: int) -> None:
        if lesson := self._lent.pop(sequence, None):
            self._kept = deque((it for it in self._kept if it is not lesson), _KEPT)


class Layers(ChainMap[_Key, Lesson]):
    """Its size is the sum of theirs, which `ChainMap` would find by reading every key."""

    def __init__(self, *maps: Mapping[_Key, Lesson]) -> None:
        super().__init__(*maps)  # type: ignore[arg-type]  # It is only read.

    def __len__(self) -> int:
        return sum(map(len, self.maps))


class LentIds(Mapping[str, Lesson]):
    """The lessons of a `Lender`, by the ids that it gives them."""

    def __init__(self, lender: Lender) -> None:
        self._lender = lender

    def __getitem__(self, id: str) -> Lesson:
        if not (id.startswith(SHARED) and (sequence := id.removeprefix(SHARED)).isdecimal()):
            raise KeyError(id)
        return self._lender[int(sequence)]

    def __iter__(self) -> Iterator[str]:
        return (f"{SHARED}{sequence}" for sequence in self._lender)

    def __len__(self) -> int:
        return len(self._lender)


class Glossaries(Glossary):
    """Several, of which an earlier one overrules a later. Terms are added to the first."""

    def __init__(self, layers: Sequence[Glossary]) -> None:
        self._layers = layers

    def __bool__(self) -> bool:
        return any(self._layers)

    def add(self, term: Term) -> None:
        self._layers[0].add(term)

    def remove(self, id: str) -> None:
        self._layers[0].remove(id)

    def hits(self, sentence: Source, domain: str = "") -> list[TermHit]:
        hits: list[TermHit] = []
        banned: list[Term] = []
        for layer in filter(None, self._layers):
            taken = {i for hit in hits for i in range(*hit.span)}
            hits += [
                hit
                for hit in layer.hits(sentence, domain)
                if taken.isdisjoint(range(*hit.span)) and not _uses(hit.term, banned)
            ]
            banned += layer.forbidden(sentence)
        return sorted(hits, key=lambda hit: hit.span)

    def forbidden(self, sentence: Source) -> list[Term]:
        found: list[Term] = []
        for depth, layer in enumerate(self._layers):
            if terms := layer.forbidden(sentence):
                above = Glossaries(self._layers[:depth]).hits(sentence)
                wanted = [it for hit in above for it in hit.senses]
                found += [term for term in terms if not any(_uses(it, [term]) for it in wanted)]
        return found


def _uses(term: Term, forbidden: Sequence[Term]) -> bool:
    contains, parts = morphology(term.target_lang).contains, (term.target, *term.target.split())
    return any(contains(part, it.target) for it in forbidden for part in parts)
