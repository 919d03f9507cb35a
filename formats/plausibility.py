"""Whether a file's targets are translations at all, judged by many of them together."""

from collections.abc import Sequence

import regex

from redraft.language.detection import are_wrong_language
from redraft.language.names import name_of

SAMPLE = 500  # Pairs that are enough to judge by.
_JUDGED = 100  # Fewer tell the language.

Pairs = Sequence[tuple[str, str]]

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")


def are_copies(pairs: Pairs, share: float = 0.8) -> bool:
    """Some tools start each target as a copy of its source. A few names stay the same anyway."""
    phrases = [pair for pair in pairs if len(_WORD.findall(pair[0])) > 1]
    copies = sum(source.strip() == target.strip() for source, target in phrases)
    return copies >= 3 and copies >= share * len(phrases)


def language_warning(pairs: Pairs, target_lang: str) -> str | None:
    """A warning if the targets are plainly in another language."""
    if are_wrong_language(pairs[:: 1 + len(pairs) // _JUDGED], target_lang):
        return f"its targets are not {name_of(target_lang)}, it seems: check the file's languages"
    return None
