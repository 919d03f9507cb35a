"""The ways in which a wished word can take the place of others in a translation."""

from collections.abc import Iterator, Sequence
from functools import partial

from rapidfuzz.distance import Levenshtein, Postfix

from redraft.engine.wishes.agreement import CHANGE
from redraft.engine.wishes.find import AS_PLURAL, Wish
from redraft.engine.wishes.lattice import Slot
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.text.words.forms import is_content_word
from redraft.text.words.morphology import Morphology, cased_like

# In nats: the costs of a form that is inflected where the source's is not, and of the reverse.
_INFLECTED, _UNINFLECTED = 1, 4
_UNTAUGHT = 3  # In nats: the cost of another form than a translator wrote in the same place.
_MOST_FORMS = 24
_ENDING = 2  # In letters. Each that a form does not share with the old word costs a nat.


def substitutions(wording: Wording, wish: Wish, place: Sequence[int]) -> Iterator[list[Slot]]:
    """Each is a list of slots. `place` holds the positions of the words that are to go."""
    words, first, last = wording.morphology, place[0], place[-1]
    # Only a hyphen, an article or a preposition may go along with the words around it.
    between = [j for j in range(first, last) if j not in place]
    is_joint = all(wording.is_hyphen(j) or wording.is_joining(j) for j in between)
    if len(between) > len(place) or not is_joint or not wording.is_plain_between(first, last):
        last = first
    start, end = wording.spans[first][0], wording.spans[last][1]
    gone = [
        Slot(wording.spans[j - wording.is_hyphen(j - 1)][0], wording.spans[j][1], {"": 0})
        for j in place
        if j > last
    ]
    clause_end = wording.clause(first)[-1]
    later = wording.words[last + 1 : clause_end + 1]
    is_verb = not wording.is_noun(first) and clause_end not in place
    if is_verb and words.owns_particle(wording.words[first], later):
        gone.append(Slot(*wording.spans[clause_end], {"": 0}))

    parts = words.separate(wish.target.lower()) if clause_end > last else None
    if not (
        parts and first in wording.starts and not wish.taught and not wish.is_term
    ):  # A verb that opens always comes apart.
        yield [Slot(start, end, forms_at(wording, wish, wish.target, first)), *gone]
    if parts:
        stop = wording.spans[clause_end][1]
        base = Slot(start, end, forms_at(wording, wish, parts[1], first))
        yield [base, *gone, Slot(stop, stop, {f" {parts[0]}": 0})]


def compound(wording: Wording, wish: Wish, j: int, before: int, after: int) -> Slot | None:
    """Puts the wished word in for one part of the compound at position `j`.

    The compound also stands for so many source words `before` and `after` the wish's.
    """
    words, old = wording.morphology, wording.words[j]
    parts = words.parts(old, before + 1 + after)
    if " " in wish.target or len(parts) < 2 + bool(before and after):
        return None
    at = min(before, len(parts) - 2) if after else len(parts) - 1
    opening, rest = "".join(parts[:at]), "".join(parts[at + 1 :])
    forms = {cased_like(old, wish.target): 0.0} if rest else forms_at(wording, wish, wish.target, j)
    options = {words.join(opening, words.join(form, rest)): cost for form, cost in forms.items()}
    return Slot(*wording.spans[j], options)


def forms_at(wording: Wording, wish: Wish, target: str, j: int) -> dict[str, float]:
    """The forms that a target may take in place of the word at position `j`, with their costs."""
    old, words = wording.words[j], wording.morphology
    if wish.verbatim:
        return {target: 0}
    # Glossaries give capitals to verbs too, and German gives them to verbs that serve as nouns.
    spellings = [target]
    other = target[0].swapcase() + target[1:]
    if language(wording.lang).capital_nouns and " " not in target and words.lemmas(other):
        if (old[0].islower() and words.is_verb(other)) or (
            wording.is_noun(j) and target[0].islower() and words.forms(other) != (other,)
        ):
            spellings = [other]
        elif j in wording.starts and words.is_verb(other):
            spellings.append(other)
    # The costs of the entered form and of any other.
    is_inflected = wish.inflected if wish.is_term else wish.plural
    may_be_plural = target.endswith(AS_PLURAL)
    costs = (_UNINFLECTED * (not may_be_plural), 0) if is_inflected else (0, _INFLECTED)
    options: dict[str, float] = {}
    for spelling in spellings:
        for form, changes in _inflections(spelling, words):
            if j in wording.starts and old[0].isupper():
                form = form[0].upper() + form[1:]
            if len(old) > 1 and wording.text.isupper():
                form = form.upper()
            cost = costs[bool(changes)] + CHANGE * max(changes - 1, 0)
            if changes and wish.plural and form == words.base(target):
                cost = _UNINFLECTED  # The term was entered in the plural.
            options.setdefault(form, cost)
    if wish.taught and target == wish.target:
        taught = (
            cased_like(old, wish.taught) if j in wording.starts and old.istitle() else wish.taught
        )
        return {taught: 0} | {
            form: cost + _UNTAUGHT for form, cost in options.items() if form != taught
        }
    if not wish.is_term and " " not in target:
        # A word of the same class in the same place tends to end as the old one did.
        shared = {form: min(Postfix.similarity(form, old), _ENDING) for form in options}
        return {form: cost + _ENDING - shared[form] for form, cost in options.items()}
    return options


def _inflections(target: str, words: Morphology) -> list[tuple[str, int]]:
    """A term's forms, each with the number of its words that differ from the term's."""
    parts = target.split()
    found = [("", 0)]
    for n, part in enumerate(parts):
        before, hyphen, head = part.rpartition("-")
        forms: Sequence[str] = [head]
        if len(parts) == 1 and head:
            forms = sorted(words.paradigm(head), key=partial(Levenshtein.distance, head))
        elif head and is_content_word(head, words.lang):
            is_noun = head[0].isupper() and n > 0
            forms = words.forms(head) if is_noun else [head, *words.endings(head)[:4]]
        found = [
            (f"{text} {before}{hyphen}{form}".lstrip(), changes + (form != head))
            for text, changes in found
            for form in forms
        ]
        found = sorted(found, key=lambda each: each[1])[:_MOST_FORMS]
    return found
