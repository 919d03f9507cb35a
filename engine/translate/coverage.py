"""Tells a translation from a text that only sounds like one."""

from redraft.engine.aligner import Links
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_content_word

_FEWEST = 3  # Fewer words than this may all be names, or be translated freely.


def is_unrelated(source: Source, links: Links, familiar: set[int]) -> bool:
    """Whether the draft translates next to none of the source words that the lexicon knows well."""
    wanted = {i for i in familiar if is_content_word(source.forms[i], source.lang)}
    covered = wanted.intersection(i for i, _ in links.sure)
    return len(wanted) >= _FEWEST and 8 * len(covered) < len(wanted) - _FEWEST + 1
