"""What the history of a source word says about its next translation.

Counts cannot tell a correction from a variant: ten As outvote the one B that followed them.
These hints can. Each gives a feature to the rules that translate the word in some way.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from redraft.grammar.features import FEATURE
from redraft.language.facts import language
from redraft.memory.lesson import Lesson
from redraft.memory.scopes import distance
from redraft.memory.workspace import Workspace
from redraft.store.records import Context
from redraft.text.words.forms import is_content_word, same_kind, same_stem, split_form
from redraft.text.words.morphology import morphology

_HISTORY = 16  # Uses of a word that are looked at, per scope.
_STREAK = 6  # A word that is translated alike this many times in a row has a convention.
_SLIPS = 1  # This many uses may interrupt the streak, since the aligner makes mistakes.
_FEW = 4  # A post-edit that replaces more words than this has reworded its sentence.
_USES = 3
_STEM = 5  # Letters.


class Hint(NamedTuple):
    source: int
    target: int
    feature: int
    value: float = 1


class Correction(NamedTuple):
    """What a source word is to become from now on."""

    word: int
    lesson: Lesson  # The newest post-edit that has it so.
    targets: list[int]  # The words that it became there.
    rejected: list[int]  # The words that they took the place of.
    teachers: list[Lesson]  # The post-edits that made the change, or else the newest.
    is_firm: bool  # Whether it also holds against a third word, which no one has rejected yet.
    # Whether it was made just once, in another document, by a team whose changes seldom recur.
    is_chance: bool = False
    is_noun: bool = False
    is_habit: bool = False  # Whether it was put in among other changes, or only confirmed.


class _Use(NamedTuple):
    lesson: Lesson
    terms: Mapping[str, int]  # The content words that it became, by form, longest first.

    def like(self, form: str) -> int | None:
        return next((word for own, word in self.terms.items() if same_stem(own, form)), None)


class Corrections:
    """For one sentence."""

    def __init__(
        self, words: Sequence[int], workspace: Workspace, context: Context, lang: tuple[str, str]
    ) -> None:
        self._words, self._workspace, self._context = set(words), workspace, context
        self._source_lang, self._target_lang = lang
        self._scopes = workspace.scopes.ids(context)
        self._is_consistent = workspace.habits.is_consistent()
        self._history = cache(self._read_history)

    def hints(self, word: int) -> Iterator[Hint]:
        uses = self._history(word)
        if not uses:
            return
        for target in uses[0].terms.values():
            yield Hint(word, target, FEATURE["Newest"])
        for rejected in uses[0].lesson.rejected:
            yield Hint(word, rejected, FEATURE["Rejected"])

        runs = [_run(uses, form) for form in uses[0].terms]
        run = runs[0]
        kinds = {
            "Once": len(uses) == 1,
            "Unanimous": len(run) == len(uses) > 1,
            "Changed": any(target in lesson.changed for lesson, target in run),
        }
        for kind in filter(kinds.get, kinds):
            yield from _hints(word, run, kind)
        if run := self._corrected_run(word, uses):
            yield from _hints(word, run, "Corrected")
            yield from _hints(word, _replaced(run), "Rejected")

    def correction(self, word: int) -> Correction | None:
        uses = self._history(word)
        if not (run := self._corrected_run(word, uses)):
            return None
        (newest, terms), changes = uses[0], [s for s, new in run if new in s.changed]
        # Of several words that are linked to it, only neighbours make up one term.
        at = newest.target.index(run[0][1])
        near = newest.target[max(at - 1, 0) : at + 2]
        is_pointed = newest in changes and newest.pointed
        targets = [t for t in near if t == run[0][1] or (is_pointed and t in terms.values())]
        rejected = [old for lesson in changes for old in lesson.rejected]
        rejected += [old for use in uses[len(run) :] for old in use.terms.values()]
        teachers = changes or [newest]
        is_elsewhere = newest.postedit.context.document != self._context.document
        is_chance = not self._is_consistent and len(run) == 1 and is_elsewhere
        rejected = list(dict.fromkeys(rejected))
        is_firm, is_noun = self._is_consistent, self._is_noun(newest, run[0][1])
        return Correction(word, newest, targets, rejected, teachers, is_firm, is_chance, is_noun)

    def habit(self, word: int) -> Correction | None:
        """The noun that a word last became, where the translators keep to their words.

        It was either put in among other changes, or has been confirmed in every use. Where each
        noun that went has given way to one new one, it is as good as a correction.
        """
        uses = self._history(word) if self._is_consistent else []
        if not uses or len(uses[0].terms) > 1:
            return None
        lesson, [(form, target)] = uses[0].lesson, uses[0].terms.items()
        if not self._is_noun(lesson, target):
            return None
        run, decode = _run(uses, form), self._workspace.vocabulary.decode

        def nouns(words: Sequence[int]) -> list[int]:
            return [w for w, own in zip(words, decode(words), strict=True) if same_kind(own, form)]

        changes = [s for s, new in run if new in s.changed and 0 < len(nouns(s.rejected)) <= _FEW]
        rejected = list(dict.fromkeys(old for s in changes for old in nouns(s.rejected)))
        if any(len(nouns(s.rejected)) == len(nouns(s.changed)) for s in changes):
            return Correction(word, lesson, [target], rejected, changes, is_firm=True, is_noun=True)
        # Unless the bitext has the two words as well, their link may be the aligner's guess.
        is_sure = self._workspace.lexicon.count(word, target) > len(uses) and len(run) == len(uses)
        if not is_sure and not changes:
            return None
        teachers = changes or [lesson]
        return Correction(
            word, lesson, [target], rejected, teachers, is_sure, is_noun=True, is_habit=True
        )

    def phrase(self, word: int) -> list[int]:
        """The word and the content words beside it that its newest use translates as one."""
        lesson, terms = self._history(word)[0]
        linked = {i for i, j in lesson.links if lesson.target[j] in terms.values()}
        forms = self._workspace.vocabulary.decode(lesson.source)
        if any(map(morphology(self._target_lang).split, terms)):
            # An aligner often links a compound to just one of its source words.
            linked |= set(range(len(forms))).difference(i for i, _ in lesson.links)
        content = {i for i in linked if is_content_word(forms[i], self._source_lang)}
        first = last = lesson.source.index(word)
        while first - 1 in content:
            first -= 1
        while last + 1 in content:
            last += 1
        return list(lesson.source[first : last + 1])

    def uses(self, word: int, target: int) -> list[Sequence[int]]:
        """The target with the two words before it, in the latest post-edits that have it."""
        uses = self._history(word)
        run = _run(uses, *self._workspace.vocabulary.decode([target]))[:_USES]
        places = ((lesson.target, lesson.target.index(form)) for lesson, form in run)
        return [words[max(at - 2, 0) : at + 1] for words, at in places if at]

    def newest(self, word: int) -> tuple[tuple[bool, ...], int] | None:
        """How far away, and then how old, the word's first use is. Less is nearer."""
        lessons = (use.lesson for use in self._history(word))
        return next(((distance(s, self._context), -s.sequence) for s in lessons), None)

    def on_trial(self, word: int) -> str | None:
        """What the newest use has deliberately changed the word to."""
        for lesson, terms in self._history(word)[:1]:
            if lesson.deliberate and not lesson.postedit.is_imported:
                return next((f for f, target in terms.items() if target in lesson.changed), None)
        return None

    def _is_noun(self, lesson: Lesson, target: int) -> bool:
        """By its capital, or else by a determiner before it."""
        at, lang = lesson.target.index(target), self._target_lang
        *before, form = self._workspace.vocabulary.decode(lesson.target[max(at - 1, 0) : at + 1])
        if language(lang).capital_nouns:
            return form[0].isupper()
        words = (split_form(each)[1] for each in before if not is_content_word(each, lang))
        return any(map(morphology(lang).endings, words))

    def _corrected_run(self, word: int, uses: Sequence[_Use]) -> list[tuple[Lesson, int]]:
        # Where a correction added a word to the old term, that word has the shortest run.
        runs = sorted((_run(uses, form) for use in uses[:1] for form in use.terms), key=len)
        return next((run for run in runs if self._is_correction(word, run, uses)), [])

    def _is_correction(
        self, word: int, run: Sequence[tuple[Lesson, int]], uses: Sequence[_Use]
    ) -> bool:
        # A translation memory is full of variants, none of them meant to overrule the others.
        live = [use for use in run if len(run) == len(uses) or not use[0].postedit.is_imported]
        changes = [lesson for lesson, target in live if target in lesson.changed]
        if any(s.pointed or (s.deliberate and self._is_consistent) for s in changes):
            return True
        if earlier := uses[len(run) :][: _STREAK + _SLIPS]:
            return bool(live) and self._ends_convention(run[0][1], uses[0], earlier)
        # The correction itself may be too old to see. It stands until the counts have caught up.
        lexicon = self._workspace.lexicon
        count = sum(lexicon.count(word, target) for target in {target for _, target in run})
        return len(run) >= _STREAK and 2 * count < lexicon.source_count(word)

    def _ends_convention(self, target: int, newest: _Use, earlier: Sequence[_Use]) -> bool:
        new, *forms = self._workspace.vocabulary.decode([target, *newest.lesson.target])
        old = {f for use in earlier[: 1 + _SLIPS] for f in use.terms if same_kind(f, new)}
        dropped = [form for form in old if not newest.like(form)]
        if not self._is_consistent:  # Then a compound or a wrong link is likelier than a new term.
            text = " ".join(forms).lower()
            dropped = [form for form in dropped if form.lower()[:_STEM] not in text]
        return any(sum(bool(use.like(f)) for use in earlier) >= _STREAK for f in dropped)

    def _read_history(self, word: int) -> list[_Use]:
        """Newest first, from the newest use in the nearest scope that has one.

        A pronoun says nothing of the term, nor does a compound with a word that is not here.
        """
        workspace, uses = self._workspace, []
        decode = workspace.vocabulary.decode
        for sequence, sources, targets in workspace.table.usages(word, self._scopes, _HISTORY):
            lesson = workspace.by_sequence[sequence]
            if lesson.doubtful:
                continue
            absent = [other for other in sources if other not in self._words]
            if absent and any(is_content_word(f, self._source_lang) for f in decode(absent)):
                continue
            pairs = sorted(zip(decode(targets), targets, strict=True), key=lambda p: -len(p[0]))
            if terms := {f: word for f, word in pairs if is_content_word(f, self._target_lang)}:
                uses.append(_Use(lesson, terms))
        uses = self._as_reviewed(uses)
        distances = [distance(use.lesson, self._context) for use in uses]
        return uses[distances.index(min(distances)) :] if uses else []

    def _as_reviewed(self, uses: list[_Use]) -> list[_Use]:
        """A word that a reviewer has replaced does not come back by a translator's using it."""
        overruled = [
            form
            for lesson, terms in uses
            if lesson.postedit.overruled and any(word in lesson.changed for word in terms.values())
            for form in self._workspace.vocabulary.decode(lesson.rejected)
        ]
        return [
            use
            for use in uses
            if use.lesson.postedit.reviewer is not None or not any(map(use.like, overruled))
        ]


def _run(uses: Sequence[_Use], form: str) -> list[tuple[Lesson, int]]:
    """The latest uses that all have the form, whatever its ending, and the word that each has."""
    agreeing = takewhile(lambda use: use.like(form), uses)
    return [(use.lesson, word) for use in agreeing if (word := use.like(form))]


def _replaced(run: Sequence[tuple[Lesson, int]]) -> list[tuple[Lesson, int]]:
    """The words that a correction took the place of."""
    return [(s, old) for s, new in run if s.pointed and new in s.changed for old in s.rejected]


def _hints(word: int, run: Sequence[tuple[Lesson, int]], kind: str) -> Iterator[Hint]:
    for target in dict.fromkeys(target for _, target in run):
        yield Hint(word, target, FEATURE[kind])
