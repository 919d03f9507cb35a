"""The places at which a translation addresses the reader otherwise than it should."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from redraft.engine.wishes.lattice import Slot
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import in_any_language
from redraft.text.preparing.source import Source
from redraft.text.words.address import Address, Manners
from redraft.text.words.forms import is_content_word
from redraft.text.words.morphology import morphology

# In nats.
_PER_LETTER = 2  # A form that is further from the written one is more likely another tense.
_UNCHANGED = 10  # The cost of leaving the verb as it is, where the subject's verb should stand.
_UNLIKELY = 3

_BEFORE_COMMANDS = (",", "please", "then", "always", "never")


class Readdressing:
    """The slots of one translation. A pronoun always changes. Which verbs follow it is judged."""

    def __init__(self, source: Source, wording: Wording, manners: Manners, wanted: Address) -> None:
        self._source, self._wording, self._manners, self._wanted = source, wording, manners, wanted
        self._has_you = not in_any_language("second_person").isdisjoint(source.forms)
        self._slots: dict[int, Slot] = {}  # By the position of their first word.
        self._taken: set[int] = set()

    def slots(self, steered: bool = False, *, guesses: bool = True) -> list[Slot]:
        """If the text was `steered`, a right subject may stand beside a wrong verb.

        Unless it `guesses`, a command that may be of either address stays as it is.
        """
        wording, manners, wanted = self._wording, self._manners, self._wanted
        if wording.text.isupper():  # Nothing tells `Sie` from `sie` there, or a verb from a noun.
            return []
        for j, word in enumerate(wording.words):
            shown = manners.marker(word, j in wording.starts, self._source.forms)
            if shown is wanted.other and j not in self._taken:
                if word.lower() == manners.subjects[shown].lower():
                    self._subject(j)
                self._add(j, j, dict.fromkeys(self._pronouns(j), 0))
            elif steered and shown is wanted and word.lower() == manners.subjects[wanted].lower():
                words = (wording.words[n] for n in wording.clause(j) if not wording.is_noun(n))
                agrees = any(manners.verbs(each, wanted.other) for each in words)
                self._clause(j, is_expected=not agrees)
        for j in filter(wording.is_word, range(len(wording.words))):
            if manners.marks_verbs and wanted is Address.INFORMAL:
                clause = [wording.words[n].lower() for n in wording.clause(j)]
                is_command = set(manners.subjects).isdisjoint(clause)
                self._add(j, j, self._verbs(j, command=is_command) or self._verbs(j))
        self._opening_verb(guesses)
        return list(self._slots.values())

    def _subject(self, j: int) -> None:
        wording, manners = self._wording, self._manners
        is_inverted = wording.is_word(j - 1) and wording.is_plain_between(j - 1, j)
        if manners.commands_have_subject and is_inverted and (verbs := self._verbs(j - 1)):
            subject, *others = self._pronouns(j)
            options = {f"{verb} {subject}": cost for verb, cost in verbs.items()}
            options |= {f"{wording.words[j - 1]} {other}": _UNLIKELY for other in others}
            if self._wanted is Address.INFORMAL and not self._source.text.rstrip().endswith("?"):
                commands = self._verbs(j - 1, command=True)
                opens = j - 1 == wording.clause(j).start
                if commands and (not self._has_you or (opens and self._is_command())):
                    options = {}
                options |= commands
            self._add(j - 1, j, options)
            self._clause(j, is_expected=False)
        elif manners.commands_have_subject and not self._has_you and self._verbs(j - 1):
            # A command whose subject lies across a tag.
            self._add(j - 1, j - 1, self._verbs(j - 1, command=True))
            self._add(j, j, {"": 0})
        else:
            self._clause(j, is_expected=True)

    def _clause(self, j: int, *, is_expected: bool) -> None:
        """The verbs and reflexives around a subject. Its own verb comes next, or last."""
        wording, clause = self._wording, self._wording.clause(j)
        # A verb with a subject of its own, as in `und halten Sie`, is changed along with that.
        repeated = [n for n in clause if n > j and wording.words[n] == wording.words[j]]
        taken = {n - 1 for n in repeated if self._manners.commands_have_subject}
        verbs = [n for n in clause if n >= j - 1 and n not in taken and self._verbs(n)]
        own = [n for n in (j + 1, clause[-1]) if n in verbs]
        if j > clause.start and self._manners.commands_have_subject:  # A subordinate clause.
            own.reverse()
        for n in verbs:
            unchanged = _UNCHANGED * (is_expected and n in own[:1])
            self._add(n, n, {wording.words[n]: unchanged} | self._verbs(n))
        for n in clause:
            if others := self._manners.reflexives(wording.words[n], self._wanted):
                pronouns = self._pronouns(n) or [wording.words[n]]
                self._add(n, n, dict.fromkeys(pronouns, 1) | dict.fromkeys(others, 0))

    def _opening_verb(self, guesses: bool) -> None:
        """A command, or a statement that drops its subject, shows the address in its verb alone."""
        wording, manners, is_command = self._wording, self._manners, self._is_command()
        drops_subject = not manners.commands_have_subject and not manners.marks_verbs
        is_said_to_reader = is_command or (
            drops_subject
            and not in_any_language("second_person").isdisjoint(self._source.forms[:2])
        )
        opening = [j for j in range(len(wording.words)) if wording.is_word(j)][:2]
        verb = next(
            (j for j in opening if wording.morphology.is_verb(wording.words[j].lower())), None
        )
        if verb is not None and verb != opening[0] and wording.is_content(opening[0]):
            return  # The word before it is its subject.
        if (
            not is_said_to_reader
            or verb is None
            or wording.is_noun(verb)
            or wording.is_hyphen(verb + 1)
        ):
            return
        options = self._verbs(verb, command=is_command)
        if manners.commands_have_subject:
            subject = manners.subjects[Address.FORMAL]
            is_wanted = self._wanted is Address.FORMAL and subject not in wording.words[verb:][:2]
            base = wording.morphology.base  # The formal command is the infinitive. No adjective is.
            options = {
                f"{form} {subject}": cost
                for form, cost in options.items()
                if is_wanted and base(form.lower()) == form.lower()
            }
            if options:  # It may be no verb at all, as in `Weitere Kräuter sind …`.
                options[wording.words[verb]] = _UNCHANGED
        if options and drops_subject and is_command:
            if not (guesses or self._shows(self._wanted.other)):
                return
            # The two commands swap their endings, so only the judge can tell which this one is.
            options[wording.words[verb]] = _UNLIKELY * self._shows(self._wanted.other)
        self._add(verb, verb, options)

    def _shows(self, address: Address) -> bool:
        marker, forms = self._manners.marker, self._source.forms
        return any(marker(word, False, forms) is address for word in self._wording.words)

    def _is_command(self) -> bool:
        """Whether a clause of an English source opens with a bare verb."""
        forms, words = self._source.forms, morphology(self._source.lang)
        openers = (forms[n] for n in _clause_starts(forms))
        return any(
            is_content_word(form, self._source.lang)
            and form in words.lemmas(form)
            and any(other.endswith("ing") for other in words.forms(form))
            for form in openers
        )

    def _verbs(self, j: int, *, command: bool = False) -> dict[str, float]:
        wording = self._wording
        if not wording.is_word(j) or wording.is_noun(j):
            return {}
        word = wording.words[j]
        forms = self._manners.verbs(word, self._wanted, command=command)
        distances = [Levenshtein.distance(word, form) for form in forms]
        return {f: _PER_LETTER * (d - distances[0]) for f, d in zip(forms, distances, strict=True)}

    def _pronouns(self, j: int) -> list[str]:
        words = self._manners.pronouns(self._wording.words[j], self._wanted)
        is_first = j in self._wording.starts
        return [word[0].upper() + word[1:] if is_first else word for word in words]

    def _add(self, first: int, last: int, options: dict[str, float]) -> None:
        positions, spans = range(first, last + 1), self._wording.spans
        if options and self._taken.isdisjoint(positions):
            self._taken.update(positions)
            self._slots[first] = Slot(spans[first][0], spans[last][1], options)


def _clause_starts(forms: Sequence[str]) -> Iterator[int]:
    for n in range(len(forms)):
        is_listed = n > 0 and forms[n - 1] == "," and "," in forms[n + 1 : n + 2]
        if n == 0 or (forms[n - 1] in _BEFORE_COMMANDS and not is_listed):
            yield n
