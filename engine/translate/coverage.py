"""Tells a translation from a text that only sounds like one."""

from redraft.engine.wishes.locate import Links
from redraft.engine.wishes.wording import Wording
from redraft.text.content import is_content_word
from redraft.text.morphology import morphology
from redraft.text.source import Source

_FEWEST = 3  # Fewer words than this may all be names, or be translated freely.


def is_wrong_language(source: Source, draft: Wording) -> bool:
    """Whether most of the words that the draft has made up are of the source's language alone."""
    ours, theirs = draft.morphology, morphology(source.lang)
    if not ours.has_dictionary:
        return False
    words = [
        word.lower()
        for j, word in enumerate(draft.words)
        if draft.is_word(j) and not draft.is_noun(j)
    ]
    foreign = [w for w in words if theirs.lemmas(w) and not is_content_word(w, source.lang)]
    foreign = [w for w in foreign if is_content_word(w, draft.lang)]
    foreign += [w for w in words if theirs.lemmas(w) and not ours.knows(w) and w not in foreign]
    return len(foreign) >= _FEWEST - 1 and 2 * len(foreign) > len(words)


def is_unrelated(source: Source, links: Links, familiar: set[int]) -> bool:
    """Whether the draft translates next to none of the source words that the lexicon knows well."""
    wanted = {i for i in familiar if is_content_word(source.forms[i], source.lang)}
    covered = wanted.intersection(i for i, _ in links.known)
    return len(wanted) >= _FEWEST and 8 * len(covered) < len(wanted) - _FEWEST + 1
