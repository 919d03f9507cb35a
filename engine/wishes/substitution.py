"""Puts a wished word in the place of others, in the form that the sentence needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from redraft.engine.wishes.agreement import Suspect, agree_further, by_features, by_nearness
from redraft.engine.wishes.clauses import parts_at
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.judge import Judges, Option
from redraft.engine.wishes.noun_phrase import head_of, noun_phrases
from redraft.engine.wishes.nouns import Noun, decline
from redraft.engine.wishes.verbs import conjugate
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.language.features import Part
from redraft.language.morphology import cased_like

# In nats: the costs of another form than a translator wrote in a like place, and of each letter of
# the old word's ending that a form lacks.
_UNTAUGHT, _PER_LETTER = 3, 1.5
_KEPT = 1.5  # In nats: a pasted phrase is right if it costs no more than this beyond the best.


class Substitution:
    """Of one wish, for the words at some positions. The first `typed` characters stay."""

    def __init__(
        self, wording: Wording, wish: Wish, positions: Sequence[int], judges: Judges, typed: int = 0
    ) -> None:
        self._wording, self._judges, self._typed = wording, judges, typed
        self._place = place = _joint(wording, positions)
        self._head = head_of(wording, place)
        self._gone = {j: "" for j in positions if j not in place}
        # The old words may have had a capital as a label, and then the new ones get it.
        is_label = wording.has_capital(place.start) and wording.words[place.start][1:].islower()
        if is_label and wish.target.islower() and not wish.verbatim:
            wish = replace(wish, target=wish.target.capitalize())
        self._wish, self._term = wish, Wording(wish.target, wording.lang)

    def made(self) -> str | None:
        """The whole text. None if the wished words cannot stand there, as a noun for a verb."""
        wording, term, place = self._wording, self._term, self._place
        if wording.is_hyphen(place.stop) and wording.morphology.compounds:
            return self._as_it_is(self._as_modifier().removesuffix("-"))
        if not wording.lexicon.has_tables or not any(map(term.is_word, term.positions)):
            return self._by_analogy()
        ours, theirs = self._own_parts(), parts_at(wording, self._head)
        for part in theirs:
            if part == "noun" and (part in ours or not ours):
                return self._as_noun()
            if part != "noun" and ours - {"noun"} and (text := self._best(self._conjugated())):
                return text
        # A label has no grammar to keep to, and neither has a word that does not inflect.
        is_label = wording.has_capital(place.start) and not wording.is_word(place.stop)
        is_free = is_label or wording.clause(self._head) == place or not (ours or theirs)
        return self._as_it_is(term.text) if is_free else None

    def in_compound(self, before: str, after: str) -> str | None:
        """For one part of the old word, which has so much before that part and after it."""
        join = self._wording.morphology.join
        if after:  # The last part stays, and the other words agree with that alone.
            return self._as_it_is(join(before, join(self._as_modifier(), after)))
        return (self._as_noun if self._wording.lexicon.has_tables else self._by_analogy)(before)

    def refitted(self) -> str | None:
        """For a noun that is there already, but was put in with no regard for grammar."""
        wording, word, target = self._wording, self._wording.words[self._head], self._wish.target
        before, after = wording.morphology.around(word, target) or ("", "")
        if after or self._gone or wording.is_hyphen(self._place.stop):
            return None
        if not wording.lexicon.has_tables:
            return self._agreed({}, by_nearness(wording, self._place))
        # A word that may be a verb needs a capital or an article to count as a noun.
        parts, has_article = parts_at(wording, self._head), wording.readings(self._head - 1, "det")
        is_sure = "verb" not in parts or has_article or wording.has_capital(self._head)
        is_noun = is_sure and parts[:1] == ["noun"] and "noun" in self._own_parts()
        return self._as_noun(before, is_pasted=True) if is_noun else None

    def _own_parts(self) -> set[Part]:
        """What the wished words may be. A glossary lists a verb by its infinitive."""
        wish, term = self._wish, self._term
        if wish.part or wish.verbatim:
            return {wish.part or "noun"}
        if term.lexicon.is_infinitive(term.lower(self._verb())):
            has_capital = language(term.lang).capital_nouns and term.text[0].isupper()
            return {"verb", "noun"} if has_capital else {"verb"}
        parts = set(parts_at(term, head_of(term, term.positions)))
        return parts - {"verb"} if wish.is_term else parts

    def _as_noun(self, modifier: str = "", *, is_pasted: bool = False) -> str | None:
        """It ends a compound if there is a `modifier`."""
        wording, place, wish, judges = self._wording, self._place, self._wish, self._judges
        phrases = noun_phrases(wording, place, self._head, is_trusted=not is_pasted)
        noun, found = Noun(wish, wording.lang, judges), []
        for each in decline(wording, place, phrases, noun, wish.plural):
            form = wording.morphology.join(modifier, each.option.changes[place.start])
            changes = {**each.option.changes, **self._pasted(form)}
            option = Option(changes, each.option.cost + self._untaught(form))
            found += [each._replace(option=option)] * self._is_free(option)
        options = [each.option for each in found]
        # A neural model has chosen the number itself, as in `Millionen` for `million`.
        slack = min((it.cost for it in options), default=0) + _KEPT * (1 + bool(judges.neural))
        likely = (wording.edited(it.changes) for it in options if it.cost <= slack)
        if is_pasted and wording.text in likely:
            return None
        if not (best := judges.best(wording, options)):
            return self._as_it_is(wish.target) if self._typed else None
        return self._agreed(best.changes, by_features(wording, place, found[options.index(best)]))

    def _conjugated(self) -> Iterator[Option]:
        wording, term, at = self._wording, self._term, self._verb()
        old = self._place[-1] if wording.lexicon.tables.verb_last else self._place.start
        lemma, verbs = term.lower(at), term.readings(at, "verb")
        # A post-edit may have any form of a verb. A term that is a participle stays one.
        if verbs and not (self._wish.is_term or term.lexicon.is_infinitive(lemma)):
            lemma = verbs[0].lemma
        initial = wording.words[self._place.start][0]
        for changes, cost in conjugate(wording, old, lemma):
            # A finite verb would have to leave the first words of its phrase behind.
            if not at or changes[old] == term.lower(at):
                text = cased_like(initial, term.edited({at: changes[old]}))
                yield Option({**changes, **self._pasted(text)}, cost + self._untaught(text))

    def _by_analogy(self, modifier: str = "") -> str | None:
        """With no tables, a word in the same place must end as the old one did."""
        wording, term, words = self._wording, self._term, self._wording.morphology
        at, taught = head_of(term, term.positions), self._wish.taught
        word, old = term.words[at], wording.lower(self._head)
        # The dictionary may lack the old form, and still have the new word with the same ending.
        tails = (old[len(old) - Postfix.similarity(old, form) :] for form in words.forms(word)[1:])
        tail = "" if words.lemmas(old) else max((it for it in tails if it[2:]), key=len, default="")
        ending = "" if self._wish.verbatim else words.ending(old) or tail
        options = [Option(self._pasted(taught), -_UNTAUGHT)] if taught else []
        for form in words.forms(word) if ending else [word]:
            shared = Postfix.similarity(form, ending)
            cost = _PER_LETTER * (Levenshtein.distance(form[len(form) - len(ending) :], ending))
            cost += _PER_LETTER * abs(len(form) - Prefix.similarity(form, word) - len(ending))
            text = words.join(modifier, term.edited({at: form}))
            options += [Option(self._pasted(text), cost)] * (shared > 0 or not ending)
        least = min((it.cost for it in options), default=0)
        likely = (it for it in options if it.cost <= least + _PER_LETTER and self._is_free(it))
        best = self._judges.best(wording, likely)
        return self._agreed(best.changes, by_nearness(wording, self._place)) if best else None

    def _agreed(self, changes: Mapping[int, str], suspects: Iterable[Suspect]) -> str:
        free = [it for it in suspects if self._is_open(it.position)]
        return self._wording.edited(agree_further(self._wording, changes, free, self._judges))

    def _verb(self) -> int:
        """The position in the wished phrase of the word that is conjugated."""
        return self._term.positions[-1] if self._term.lexicon.tables.verb_last else 0

    def _untaught(self, text: str) -> float:
        return _UNTAUGHT * (self._wish.taught.lower() not in ("", text.lower()))

    def _as_it_is(self, text: str) -> str | None:
        return self._best([Option(self._pasted(text))])

    def _best(self, options: Iterable[Option]) -> str | None:
        best = self._judges.best(self._wording, filter(self._is_free, options))
        return self._wording.edited(best.changes) if best else None

    def _pasted(self, text: str) -> Mapping[int, str]:
        return self._gone | dict.fromkeys(self._place, "") | {self._place.start: text}

    def _as_modifier(self) -> str:
        target = self._wish.target
        return target + "-" if self._wish.verbatim else self._wording.morphology.as_modifier(target)

    def _is_free(self, option: Option) -> bool:
        changed = (j for j, new in option.changes.items() if new != self._wording.words[j])
        return all(map(self._is_open, changed))

    def _is_open(self, j: int) -> bool:
        return self._wording.spans[j][0] >= self._typed


def _joint(wording: Wording, positions: Sequence[int]) -> range:
    """The first run of the words. Only small words between them may go along, and no tag."""
    first, last = positions[0], positions[-1]
    between = [j for j in range(first, last) if j not in positions]
    are_words = all(wording.is_hyphen(j) or wording.is_word(j) for j in between)
    is_joint = are_words and not any(map(wording.is_content, between))
    if len(between) > len(positions) or not is_joint or not wording.is_plain_between(first, last):
        last = first
    while not wording.morphology.compounds and len(positions) > 1 and wording.is_hyphen(last + 1):
        last += 2
    return range(first, last + 1)
