"""Exchanging one part of a compound, so that the rest of its meaning stays."""

from typing import NamedTuple

from redraft.text.words.morphology import Morphology

_LINKS = ("", "s", "n", "en", "es", "e")


class Parts(NamedTuple):
    before: str
    own: str
    after: str  # Without the letters that linked it.


def around(word: str, part: str, words: Morphology) -> Parts:
    """A word that is a form of `part`, or a compound with it, cut at that."""
    lower, forms = word.lower(), sorted(map(str.lower, words.forms(part)), key=len)
    if words.same_lemma(word, part) and len(word) <= len(forms[-1]) + 2:
        return Parts("", word, "")
    if head := next((form for form in reversed(forms) if lower.endswith(form)), None):
        return Parts(word[: -len(head)], word[-len(head) :], "")
    own = next((form for form in forms if form in lower), lower)
    start = lower.index(own)
    rest = word[start + len(own) :]
    links = sorted(_LINKS, key=lambda link: link != words.usual_link(own))
    rests = [rest.removeprefix(link) for link in links if rest.startswith(link)]
    known = (each for test in (words.lemmas, words.knows) for each in rests if test(each))
    return Parts(word[:start], word[start : start + len(own)], next(known, rests[0]))


def joined(before: str, new: str, after: str, words: Morphology) -> str:
    """As the dictionary has it, or else as the language mostly does it."""
    if not new.isalpha() or not new[1:].islower():  # As in `Log-PDF-Name`.
        after = after.capitalize() if new[0].isupper() and words.lang == "de" else after
        parts = filter(None, [before, new.replace(" ", "-"), after])
        return "-".join(part.removesuffix("-") for part in parts)
    start = before + (new if before[-1:] in ("", "-") else new.lower())
    if not after:
        return start
    known = (link for link in _LINKS if words.lemmas(new + link + after))
    return start + next(known, words.usual_link(new)) + after
