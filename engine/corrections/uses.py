"""The record of a source phrase: what was drafted and what was chosen, each time that it came up.

It is read from the post-edits for each sentence and never stored, so forgetting is exact.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from redraft.engine.corrections.phrases import (
    Lemmas,
    Phrase,
    Phrases,
    source_spans,
)
from redraft.engine.wishes.find import is_plural
from redraft.grammar.rules import Link, Span
from redraft.language.morphology import morphology
from redraft.memory.lesson import Lesson
from redraft.memory.scopes import distance
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.store.records import Context
from redraft.text.lazy import cached_property
from redraft.text.preparing.source import Source
from redraft.text.words.forms import content_positions

_HISTORY = 24  # The post-edits that are read for each word, nearest and newest first.
_RECENT = 128  # Older post-edits are all equally old.
_SIBLINGS = 12  # The forms of a source word whose uses count for it.


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    lesson: Lesson
    span: Span  # Of the phrase, in the post-edit's source.
    drafted: Phrase | None
    chosen: Phrase
    is_same_form: bool  # Whether its source has the very words of ours, and not just their lemmas.
    is_plural: bool  # Whether the phrase's last word has an ending there.
    neighbours: int  # The content words beside the phrase that both sources have, from 0 to 2.

    @property
    def is_change(self) -> bool:
        """Whether the translator had to put the chosen words in."""
        if self.drafted and self.drafted.lemmas != self.chosen.lemmas:
            return True
        return any(j in self.lesson.changed for j in range(*self.chosen.span))

    @property
    def is_firm(self) -> bool:
        """Whether the chosen words surely stand for the phrase, and for nothing else."""
        return not self.chosen.is_shared and not any(
            i in self.lesson.guessed for i in range(*self.span)
        )

    @property
    def is_in_place(self) -> bool:
        """Whether the chosen words went where the drafted ones stood, with no rewording around."""
        old, new = self.drafted, self.chosen
        return old is not None and old.before.is_like(new.before) and old.after.is_like(new.after)


class History:
    """For one sentence. It reads the workspace while it is being made, and keeps no hold of it."""

    def __init__(
        self,
        source: Source,
        lang: str,
        workspace: Workspace,
        context: Context,
        *,
        is_read: bool = True,
    ) -> None:
        """Unless it `is_read`, it stays empty."""
        self.source, self.lang, self._context = source, lang, context
        self.document = context.document
        self.content = content_positions(source.forms, source.lang)
        self.bias, self.is_consistent = workspace.habits.bias(), workspace.habits.is_consistent()
        self.is_document_consistent = workspace.habits.is_consistent(context.document)
        self._ages = workspace.scopes.ages(context, _RECENT)

        self._vocabulary = vocabulary = Vocabulary(workspace.vocabulary)
        self._words = vocabulary.encode(source.forms)
        self._siblings = [{word} for word in self._words]
        self._lessons: dict[int, list[Lesson]] = {}
        scopes, forms_of = workspace.scopes.ids(context), morphology(source.lang).forms
        for i in self.content if is_read and workspace.by_id else ():
            forms = (form.casefold() for form in forms_of(source.forms[i])[:_SIBLINGS])
            self._siblings[i].update(filter(None, map(vocabulary.find, forms)))
            usages = (workspace.table.usages(word, scopes, _HISTORY) for word in self._siblings[i])
            found = {workspace.by_sequence[sequence] for each in usages for sequence, *_ in each}
            sound = (lesson for lesson in found if not lesson.doubtful)
            self._lessons[i] = sorted(sound, key=self._remoteness)[:_HISTORY]

    @cached_property
    def uses(self) -> dict[Span, list[Use]]:
        """Of each phrase that has any: those of the nearest scope first, and then the newest."""
        found = ((span, list(self._uses_of(span))) for span in source_spans(self._lessons))
        return {span: _as_reviewed(uses) for span, uses in found if uses}

    def recency(self, use: Use) -> float:
        """1 for the latest post-edit of the document or the translator, and a half ten later."""
        return 1 / (1 + self._ages.get(use.lesson, math.inf) / 10)

    def _remoteness(self, lesson: Lesson) -> tuple[tuple[bool, ...], int]:
        return distance(lesson, self._context), -lesson.sequence

    def _uses_of(self, span: Span) -> Iterator[Use]:
        linked = []
        for lesson, places in self._occurrences(span):
            target = self._phrases(lesson, lesson.target, lesson.sure_links)
            linked.append((lesson, target, {it: target.of(it) for it in places}))
        phrases = (phrase for *_, found in linked for phrase in found.values())
        known = dict.fromkeys(phrase.lemmas for phrase in phrases if phrase)
        for lesson, target, found in linked:
            for theirs, phrase in found.items():
                if not phrase and not lesson.senses:
                    # Without an encoder many links are doubtful. Words that another post-edit
                    # surely chose for the phrase need none, or a return to them would go unseen.
                    phrase = next(filter(None, (target.find(it, theirs) for it in known)), None)
                if phrase:
                    yield self._use(span, lesson, theirs, phrase)
                    break

    def _use(self, span: Span, lesson: Lesson, theirs: Span, chosen: Phrase) -> Use:
        draft = self._phrases(lesson, lesson.draft, lesson.draft_links) if lesson.draft else None
        drafted = draft.of(theirs) if draft else None
        is_same = list(lesson.source[slice(*theirs)]) == self._words[slice(*span)]
        sides = (span[0] - 1, theirs[0] - 1), (span[1], theirs[1])
        neighbours = sum(self._is_same(i, lesson.source, n) for i, n in sides)
        [last] = self._vocabulary.decode([lesson.source[theirs[1] - 1]])
        plural = is_plural(last, self.source.lang)
        return Use(lesson, theirs, drafted, chosen, is_same, plural, neighbours)

    def _occurrences(self, span: Span) -> Iterator[tuple[Lesson, list[Span]]]:
        """The post-edits that have the phrase, the nearest first, and where each has it."""
        first, *rest = wanted = self._siblings[slice(*span)]
        lessons = {*self._lessons[span[0]], *self._lessons[span[1] - 1]}
        holders = (it for it in lessons if not any(own.isdisjoint(it.source) for own in wanted))
        for lesson in sorted(holders, key=self._remoteness):
            words = lesson.source
            starts = (at for at in range(len(words) - len(rest)) if words[at] in first)
            starts = (at for at in starts if all(words[at + n] in s for n, s in enumerate(rest, 1)))
            if places := [(at, at + len(wanted)) for at in starts]:
                yield lesson, places

    def _is_same(self, i: int, words: Sequence[int], n: int) -> bool:
        return i in self.content and 0 <= n < len(words) and words[n] in self._siblings[i]

    def _phrases(self, lesson: Lesson, words: Sequence[int], links: Sequence[Link]) -> Phrases:
        """Of its draft or of its target."""
        decode = self._vocabulary.decode
        content = content_positions(decode(lesson.source), self.source.lang)
        return Phrases(decode(words), links, content, self.lang)


def latest_run(uses: Sequence[Use], lemmas: Lemmas) -> list[Use]:
    """The first uses of a record, for as long as they chose these words."""
    return list(takewhile(lambda use: use.chosen.lemmas == lemmas, uses))


def likeness(ours: bytes, size: int, span: Span, theirs: bytes, start: int) -> float:
    """The cosine between a phrase's words in two sentences, from the senses of each sentence.

    Ours has so many words, and in theirs the phrase begins at `start`.
    """
    width = len(ours) // size
    one = ours[span[0] * width : span[1] * width]
    other = theirs[start * width :][: len(one)]
    if len(other) < len(one):
        return 0
    differing = (int.from_bytes(one) ^ int.from_bytes(other)).bit_count()
    return math.cos(math.pi * differing / (8 * len(one)))


def _as_reviewed(uses: list[Use]) -> list[Use]:
    """A word that a reviewer has replaced does not come back by a translator's using it."""
    overruled = {
        use.drafted.lemmas
        for use in uses
        if use.lesson.postedit.overruled and use.drafted and use.drafted.lemmas != use.chosen.lemmas
    }
    return [
        use
        for use in uses
        if use.lesson.postedit.reviewer is not None or use.chosen.lemmas not in overruled
    ]
