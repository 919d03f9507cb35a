"""Changes how a translation addresses its reader: the pronouns, and their verbs with them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from redraft.engine.wishes import clauses
from redraft.engine.wishes.judge import Judges, Option
from redraft.engine.wishes.reader import Reader
from redraft.engine.wishes.verbs import verb_readings
from redraft.engine.wishes.wording import Wording
from redraft.language.address import Address, Manners, Pronoun
from redraft.language.facts import language
from redraft.language.features import ANY, Features, features
from redraft.language.lexicon import Reading, likeliest
from redraft.language.morphology import cased_like
from redraft.language.spelling import hosts, with_enclitics
from redraft.language.tables import Role, listed
from redraft.text.lazy import cached_property

# In nats: the costs of a role that a pronoun's place or its source speaks against, and of each
# later one among a word's counterparts.
_UNLIKELY, _RARER = 3, 1.5


class Readdressing:
    """Of one translation."""

    def __init__(
        self, wording: Wording, reader: Reader, manners: Manners, wanted: Address, judges: Judges
    ) -> None:
        self._wording, self._reader, self._manners = wording, reader, manners
        self._wanted, self._judges, self._table = wanted, judges, manners.table
        self._changes: dict[int, str] = {}
        self._verbs: set[int] = set()  # The positions of those whose subject is the reader.
        self._commands: set[int] = set()  # Those of them that have no subject, being commands.
        self._is_stuck = self._guesses = False

    def changes(self, *, guesses: bool) -> dict[int, str] | None:
        """None if the sentence cannot be changed whole.

        Unless it `guesses`, a verb changes only where some word surely shows the other address.
        """
        wording, self._guesses = self._wording, guesses
        found = (wording.occurrences(phrase, verbatim=True) for phrase in self._table.fixed)
        fixed = {j for places in found for place in places for j in place}
        # A subject settles its verb, and the verbs settle which pronouns are reflexive.
        for step in self._subject, self._verb, self._pronoun, self._predicate:
            for j in filter(wording.is_word, wording.positions):
                if j not in self._changes and j not in fixed:
                    self._choose(step(j))
        return None if self._is_stuck else self._changes

    def _choose(self, options: Iterable[Option]) -> None:
        whole = [Option({**self._changes, **changes}, cost) for changes, cost in options]
        if best := self._judges.best(self._wording, whole):
            new = (j for j in best.changes if j not in self._changes and not self._counterparts(j))
            self._verbs.update(j for j in new if self._finite(j, is_inverted=True))
            self._changes = dict(best.changes)

    def _subject(self, j: int) -> Iterator[Option]:
        """A subject and its verb change together. The rival is the same word as an object."""
        wording, reader = self._wording, self._reader
        subjects = [it.word for it in self._counterparts(j) if it.role == "subject"]
        if not subjects or clauses.is_governed(wording, j):
            return
        places = (n for n in clauses.places_of_verb(wording, j) if n not in self._changes)
        verb = next((n for n in places if self._finite(n, is_inverted=n < j)), None)
        rivals = list(self._pronoun(j))
        if verb is None:
            if not rivals or not any(clauses.is_finite_verb(wording, n) for n in wording.clause(j)):
                self._is_stuck |= any(map(self._is_unknown, (j - 1, j + 1)))
                if not rivals or reader.is_nearer(j, reader.subjects, reader.objects):
                    yield Option({j: subjects[-1]})  # With no verb, it has the stress.
            return
        is_object = clauses.has_other_subject(wording, min(j, verb + 1)) and verb != j - 1
        if rivals and is_object and not self._is_marked(verb):
            return
        is_command = not reader.you or reader.is_nearer(verb, reader.commands, reader.stated)
        is_command &= verb < j and wording.lower(wording.clause(j).stop) != "?"
        if is_command and wording.is_hyphen(j - 1):
            return  # It is the command's reflexive, as in `connectez-vous`.
        is_command &= self._table.commands_have_subject and verb == j - 1
        commands = self._forms(verb, is_command=True) if is_command else []
        forms = commands or self._forms(verb, is_command=False, is_inverted=verb < j)
        self._is_stuck |= not (forms or rivals)
        for n, form in enumerate(forms):
            yield Option({verb: form, j: "" if commands else subjects[0]}, n * _RARER)
        if reader.is_nearer(j, reader.objects, reader.subjects) and not self._is_marked(verb):
            lead = _UNLIKELY if abs(verb - j) == 1 else -1
            yield from (Option(changes, cost + lead) for changes, cost in rivals)

    def _verb(self, j: int) -> Iterator[Option]:
        """One with no pronoun of its own. Its form or its source must show whose it is."""
        wording, reader, table = self._wording, self._reader, self._table
        if clauses.is_name_or_noun(wording, j):  # This spares reading it, which is slow.
            return
        moods = {"imp" in it.features for it in self._finite(j)}
        if not moods or self._counterparts(j) or not clauses.may_be_verb(wording, j):
            return
        if wording.is_among(j, table.please):
            yield from self._without_please(j)
            return
        first = max((n for n in self._verbs if n < j), default=None)
        is_second = first is not None and clauses.is_second_verb(wording, first, j)
        is_command = True in moods and reader.is_linked(j, reader.commands)
        is_command &= reader.is_nearer(j, reader.commands, reader.stated)
        is_command |= True in moods and is_second and first in self._commands
        if self._is_marked(j):
            may_state = False in moods and (is_second or table.drops_subject)
            is_command |= True in moods and not may_state
        else:
            is_stated = reader.is_linked(j, reader.stated) if table.drops_subject else is_second
            if not (is_command or is_stated) or self._may_be_anothers(j, is_command):
                return
        subject = ""
        if is_command and table.commands_have_subject:
            is_formal = self._wanted is Address.FORMAL
            # A formal command with no subject is an infinitive, which addresses no one.
            if not (clauses.opens_clause(wording, j) if is_formal else is_second):
                return
            subject = f" {self._manners.subject(self._wanted)}" * is_formal
        self._commands.update([j] * is_command)
        for n, form in enumerate(self._forms(j, is_command=is_command)):
            yield Option({j: form + subject}, n * _RARER)

    def _without_please(self, j: int) -> Iterator[Option]:
        """The infinitive after it becomes the command."""
        wording, person = self._wording, features(f"{self._table.persons[self._wanted]}.imp")
        verbs = [it for it in wording.readings(j + 1, "verb") if "inf" in it.features]
        forms = wording.lexicon.inflect(verbs[0], person) if verbs else []
        self._is_stuck |= not forms
        yield from (Option({j: form, j + 1: ""}) for form in forms[:1])

    def _pronoun(self, j: int) -> Iterator[Option]:
        """In any role but the subject's."""
        wording, reader = self._wording, self._reader
        has_host = any(hosts(wording.lower(j), wording.lang))
        readings, joined = verb_readings(wording, j) if has_host else ([], "")
        is_noun = joined and any(not reading.doubt for reading in wording.readings(j, "noun"))
        if joined and not (is_noun or wording.is_adjective(j)):
            if (new := self._enclitics(j, joined, self._is_own(j))) != joined:
                [host, *_] = wording.lexicon.inflect(readings[0], readings[0].features)
                yield Option({j: with_enclitics(host, new, wording.lang)})
            return
        if not (found := self._counterparts(j)):
            return
        is_stressed = clauses.is_stressed(wording, j)
        is_possessive = reader.is_nearer(j, reader.your, reader.you) and wording.is_word(j + 1)
        roles = {it.role for it in found}
        costs = {
            "object": _UNLIKELY * is_stressed,
            "stressed": 2 * _UNLIKELY * (not is_stressed),
            "possessive": -_RARER if is_possessive else _RARER,
            "other": 0,
        }
        if self._is_own(j) and not (is_stressed or (is_possessive and "possessive" in roles)):
            costs["reflexive"] = -_UNLIKELY
        preposition = wording.lexicon.spelled_out(wording.words[j])[0]
        earlier = Counter[tuple[str, Features]]()
        for word, role, noun in (it for it in found if it.role in costs):
            cost = costs[role] + 2 * _RARER * earlier[role, noun] * (role != "reflexive")
            earlier[role, noun] += 1
            cost += _UNLIKELY * self._misfit(j, role, noun)
            yield Option({j: f"{preposition} {word}".strip()}, cost)

    def _predicate(self, j: int) -> Iterator[Option]:
        """An adjective that has the number of the address, as it has in `вы готовы`."""
        wording, manners = self._wording, self._manners
        changed = {self._changes.get(n, "").lower() for n in wording.clause(j) if abs(n - j) <= 3}
        if manners.subject(self._wanted) in changed:
            for form in manners.predicates(wording.readings(j, "adj"), self._wanted):
                yield Option({j: form})

    def _counterparts(self, j: int) -> list[Pronoun]:
        """What may replace a pronoun of the other address. None may if it means someone else."""
        wording, reader = self._wording, self._reader
        _, word = wording.lexicon.spelled_out(wording.words[j])
        found = [] if word[1:].isupper() else self._manners.counterparts(word, self._wanted)
        if not found or not self._manners.is_ambiguous(word, j in wording.starts):
            return found
        is_possessive = all(it.role == "possessive" for it in found)
        ours = reader.your if is_possessive and reader.others else reader.you | reader.your
        if not reader.is_nearer(j, ours, reader.others):
            return []
        is_third = wording.readings(j, "det", "pron") and not self._table.commands_have_subject
        if not is_possessive and is_third:
            # It is far more often an article, or stands for a thing.
            is_ours = reader.is_linked(j, reader.objects - reader.your)
            return found if is_ours and wording.may_be(j + 1, "verb") else []
        return found if not wording.may_be(j, "verb") or reader.is_linked(j, ours) else []

    def _enclitics(self, j: int, joined: str, is_own: bool) -> str:
        """Only the first of the pronouns that are joined to a verb can be the reader's."""
        first = max(filter(joined.startswith, language(self._wording.lang).enclitics), key=len)
        roles = ("reflexive", "object") if is_own else ("object",)
        found = self._manners.counterparts(first, self._wanted)
        new = next((it.word for role in roles for it in found if it.role == role), first)
        reader = self._reader
        near = {i - n for i in reader.objects - reader.your for n in (0, 1, 2)}
        is_ours = not self._manners.is_ambiguous(first) or reader.is_linked(j, near - {-1, -2})
        return new + joined[len(first) :] if is_ours else joined

    def _forms(self, j: int, *, is_command: bool, is_inverted: bool = False) -> list[str]:
        """What the verb at `j` may become, with any pronouns that are joined to it."""
        wording = self._wording
        readings, joined = verb_readings(wording, j)
        joined = joined and self._enclitics(j, joined, is_own=True)
        before = (wording.lower(n) for n in range(j - 2, j) if n in wording.clause(j))
        is_negated = not language(wording.lang).negations.isdisjoint(before)
        kind = {"is_command": is_command, "is_inverted": is_inverted, "is_negated": is_negated}
        verbs = self._manners.verbs(readings, self._wanted, **kind)
        forms = (with_enclitics(verb, joined, wording.lang) for verb in verbs)
        return [cased_like(wording.words[j], form) for form in forms]

    def _finite(self, j: int, *, is_inverted: bool = False) -> list[Reading]:
        """Its readings as a verb of the other address."""
        readings = verb_readings(self._wording, j)[0]
        return self._manners.finite(readings, self._wanted.other, is_inverted=is_inverted)

    def _is_marked(self, j: int) -> bool:
        """Whether it can be nothing but such a verb."""
        wording, readings = self._wording, verb_readings(self._wording, j)[0]
        is_verb = not (wording.may_be(j, "noun") or wording.may_be(j, "adj"))
        is_verb = is_verb and wording.lexicon.is_filed_as(wording.lower(j), readings)
        return is_verb and self._manners.are_marked(readings, self._wanted.other)

    def _may_be_anothers(self, j: int, is_command: bool) -> bool:
        """Whether a verb that the source links to the reader may yet be right as it is."""
        wording, readings = self._wording, verb_readings(self._wording, j)[0]
        if any(it.lemma in listed(self._table.experiencers) for it in readings):
            return True
        if (is_taken := clauses.has_other_subject(wording, j)) or self._is_shown:
            return is_taken
        # Nothing else shows the other address. The word may be a heading's noun, or the right
        # command of another verb, as `cree` is.
        has_object = any("acc" in it.features for it in wording.readings(j + 1, "det"))
        moods = {"imp" in it.features for it in self._manners.finite(readings, self._wanted)}
        is_noun = is_command and wording.readings(j, "noun", "adj") and not has_object
        return not self._guesses or bool(is_noun) or is_command in moods

    @cached_property
    def _is_shown(self) -> bool:
        """Whether a pronoun shows the other address."""
        found = (it for j in self._wording.positions for it in self._counterparts(j))
        return any(it.role != "reflexive" for it in found)

    def _is_own(self, j: int) -> bool:
        """Whether a pronoun belongs to a verb whose subject is the reader."""
        if self._wording.lexicon.tables.verb_last:
            return not self._verbs.isdisjoint(self._wording.clause(j))
        return bool(self._verbs) and clauses.host_of(self._wording, j) in self._verbs

    def _is_unknown(self, j: int) -> bool:
        wording = self._wording
        is_plain = wording.is_content(j) and not wording.has_capital(j)
        return is_plain and not wording.morphology.knows(wording.words[j])

    def _misfit(self, j: int, role: Role, noun: Features) -> int:
        """1 if the next word speaks against a pronoun's features, and -1 if it calls for them."""
        readings = partial(self._wording.readings, j + 1)
        if role == "reflexive" and noun != ANY:
            return -1 if any(it.features.agrees(noun) for it in readings("det", "pron")) else 0
        found = likeliest(readings("noun") or readings("adj"))
        return bool(found) and not any(it.features.agrees(noun) for it in found)
