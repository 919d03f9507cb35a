"""Tells a translation from a text that only sounds like one."""

from itertools import pairwise

from redraft.engine.aligner import Links
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_content_word

_FEWEST = 3  # Fewer words than this may all be names, or be translated freely.


def is_wrong_language(source: Source, draft: Wording) -> bool:
    """Whether the draft has many words of the source's language, and few of its own.

    Function words tell best, since dictionaries list many loanwords. A title may stay as it is, so
    a word from the source counts only if the whole sentence was copied.
    """
    theirs, ours = (language(lang).closed_class for lang in (source.lang, draft.lang))
    words = [word.casefold() for j, word in enumerate(draft.words) if draft.is_word(j)]
    is_copy = words == [form for form in source.forms if form[0].isalpha()]
    if is_copy and len(words) <= 2 * _FEWEST:
        return False
    copied = set() if is_copy else set(pairwise(source.forms))
    kept = {word for pair in pairwise(words) if pair in copied for word in pair}
    foreign = [word for word in words if word in theirs and word not in ours and word not in kept]
    if not ours:
        foreign = [word for word in foreign if not draft.morphology.lemmas(word)]
    native = [word for word in words if word in ours and word not in theirs]
    return len(foreign) > max(1, 2 * len(native), len(words) // 6)


def is_unrelated(source: Source, links: Links, familiar: set[int]) -> bool:
    """Whether the draft translates next to none of the source words that the lexicon knows well."""
    wanted = {i for i in familiar if is_content_word(source.forms[i], source.lang)}
    covered = wanted.intersection(i for i, _ in links.sure)
    return len(wanted) >= _FEWEST and 8 * len(covered) < len(wanted) - _FEWEST + 1
