"""Habits of spelling and punctuation, such as `E-Mail` for `Email`, or a space before a colon.

They belong to no source word, so they are found in the texts alone. One is followed where the
latest post-edits have made that change more often than they have let the old form stand.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from redraft.language.facts import language
from redraft.memory.lesson import Lesson, Respelling
from redraft.memory.workspace import Workspace
from redraft.store.records import Context
from redraft.text.tokens.token import Kind
from redraft.text.tokens.tokenizer import tokenize

_WORD = regex.compile(r"(\W*)(.*?)(\W*)", regex.DOTALL)
_QUOTED = regex.compile(r"(?<!\w)([\"“„«»]\s?)(\w[^\"“„«»”]*?)(\s?[\"”“«»])(?!\w)")
_ENCLOSING = regex.compile(r"[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\"'<>]")
_LONGEST = 3  # In words.
_LATEST = 100  # The post-edits of a document that show whether an old form still stands.
_DECAY = 0.7  # Each post-edit that bears on a habit counts this much less than the next newer one.
# By how many post-edits a change must lead. One word or pair of quotes is proof enough, but a
# letter or a comma may have been changed for the sake of its one place.
_LEAD = {"word": 0.5, "quotes": 0.5, "letters": 1.2, "gap": 1.2}


class Habit(NamedTuple):
    respelling: Respelling
    postedits: tuple[str, ...]  # The ids of those that made it, newest first.
    holds: bool  # If not, it is only worth a hint.


def find_respellings(draft: str, target: str, lang: str) -> tuple[Respelling, ...]:
    """The changes from a draft to its post-edit that leave every word the word that it was."""
    old, new = draft.split(" "), target.split(" ")
    found: list[Respelling] = []
    for start, end, first, last in _hunks(old, new):
        if 0 < end - start <= _LONGEST and 0 < last - first <= _LONGEST:
            following = "".join(old[end : end + 1])
            found += _in_hunk(" ".join(old[start:end]), " ".join(new[first:last]), following, lang)
    before, after = ({f"{a}…{b}" for a, _, b in _QUOTED.findall(text)} for text in (draft, target))
    if len(before) == len(after) == 1 and before != after:
        found.append(Respelling("quotes", *before, *after))
    return tuple(dict.fromkeys(found))


class Respeller:
    """For one sentence. It reads the workspace while it is being made, and keeps no hold of it."""

    def __init__(self, workspace: Workspace, context: Context, lang: str) -> None:
        self._lang, self._teachers = lang, workspace.habits.respellers()
        self._latest = workspace.scopes.latest(context, _LATEST) if self._teachers else []
        self._is_consistent = workspace.habits.is_consistent()

    def habits(self, text: str) -> Iterator[Habit]:
        """Those that would change the text, newest first."""
        made = (each for lesson in reversed(self._teachers) for each in lesson.respellings)
        for respelling in dict.fromkeys(made):
            if respelling.old.partition("…")[0] in text and self.places(respelling, text):
                record = self._record(respelling)
                lead = sum(
                    _DECAY**n * (1 if is_for else -1) for n, (_, is_for) in enumerate(record)
                )
                if record[0][1]:
                    postedits = tuple(lesson.postedit.id for lesson, is_for in record if is_for)
                    needed = _LEAD[respelling.kind] + (0 if self._is_consistent else 0.6)
                    yield Habit(respelling, postedits, lead > needed)

    def places(self, respelling: Respelling, text: str) -> list[tuple[int, int, str]]:
        """The offsets of what is to go, and what comes instead. Tags and the like stay."""
        if not (places := list(_places(respelling, text))):
            return []
        protected = [token for token in tokenize(text, self._lang) if token.kind >= Kind.NUMBER]

        def is_free(start: int, end: int, _: str) -> bool:
            return not any(token.start < end and start < token.end for token in protected)

        is_pair = respelling.kind == "quotes"
        groups = [places[n : n + 1 + is_pair] for n in range(0, len(places), 1 + is_pair)]
        return [
            place for group in groups if all(is_free(*each) for each in group) for place in group
        ]

    def _record(self, respelling: Respelling) -> list[tuple[Lesson, bool]]:
        """The post-edits that bear on it, newest first, and whether each is for it."""
        record = {lesson: True for lesson in self._teachers if respelling in lesson.respellings}
        for lesson in (*self._latest, *self._teachers):
            if any(_places(respelling, lesson.postedit.target)):
                record[lesson] = False
        return sorted(record.items(), key=lambda entry: -entry[0].sequence)


def _places(respelling: Respelling, text: str) -> Iterator[tuple[int, int, str]]:
    old, new = respelling.old, respelling.new
    if respelling.kind == "quotes":
        opening, _, closing = new.partition("…")
        for found in _QUOTED.finditer(text):
            if f"{found[1]}…{found[3]}" == old:
                yield from ((*found.span(1), opening), (*found.span(3), closing))
        return
    start = text.find(old)
    while start >= 0:
        end = start + len(old)
        before, after = text[start - 1 : start].isalnum(), text[end : end + 1].isalnum()
        if {"word": not before and not after, "gap": before and not after}.get(
            respelling.kind, True
        ):
            yield start, end, new
        start = text.find(old, end)


def _hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    """The ranges on both sides between the words that stay."""
    start = first = 0
    for block in Levenshtein.opcodes(old, new).as_matching_blocks():
        yield start, block.a, first, block.b
        start, first = block.a + block.size, block.b + block.size


def _in_hunk(old: str, new: str, following: str, lang: str) -> Iterator[Respelling]:
    (before, gap), (after, new_gap) = _parts(old), _parts(new)
    if not before or _letters(before) != _letters(after):
        return
    if before.lower() != after.lower() and not any(map(str.isdigit, before)):
        yield Respelling("word", before, after)
        if before.isalpha() and after.isalpha():
            for start, end, first, last in _hunks(before, after):
                if not before[start:end].isascii() and first < last:
                    yield Respelling("letters", before[start:end], after[first:last])
    if gap != new_gap and not _ENCLOSING.search(gap + new_gap):
        if following in language(lang).closed_class:
            yield Respelling("gap", f"{gap} {following}", f"{new_gap} {following}")
        if gap.strip() and gap.strip() == new_gap.strip():
            yield Respelling("gap", gap, new_gap)


def _parts(text: str) -> tuple[str, str]:
    """Its words, and the punctuation after them."""
    found = _WORD.fullmatch(text)
    assert found
    return found[2], found[3]


def _letters(text: str) -> str:
    """Without case, accents, punctuation and spaces."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
