"""Finds in a finished translation the words that a hint would replace."""

from collections.abc import Iterable, Iterator

import regex

from redraft.engine.corrections.corrector import Offer
from redraft.engine.translate.translation import Hint

_MOST = 3  # From post-edits, for one sentence. More would be noise.
# In scripts with spaces, a letter beside the words means that they are part of a longer one.
_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Hangul}]]"
_START, _END = regex.compile(rf"(?V1)(?<!{_LETTER})"), regex.compile(rf"(?V1)(?!{_LETTER}|[^<>]*>)")


def place_hints(offers: Iterable[Offer], text: str) -> list[Hint]:
    """The offers come likeliest first. One is dropped if its words have gone, or have a hint.

    Only the senses of a term are offered side by side.
    """
    hints: list[Hint] = []
    for old, new, near, postedits in offers:
        found = min(_places(old, text), key=lambda f: abs(f.start() - near), default=None)
        rivals = [
            h for h in hints if found and h.span[0] < found.end() and found.start() < h.span[1]
        ]
        if found and not any(postedits or h.postedits for h in rivals):
            is_start = found[0][0].isupper() and old[0].islower()
            new = new[0].upper() + new[1:] if is_start else new
            hints.append(Hint(found.span(), found[0], new, list(postedits)))
    hints = [hint for hint in hints if hint.new != hint.old]
    learned = [hint for hint in hints if hint.postedits]
    return [hint for hint in hints if not hint.postedits] + learned[:_MOST]


def _places(words: str, text: str) -> Iterator[regex.Match[str]]:
    """Where they stand whole, and in no tag. One pattern for all this is slow to compile."""
    for found in regex.finditer(f"(?V1i){regex.escape(words)}", text, overlapped=True):
        if _START.match(text, found.start()) and _END.match(text, found.end()):
            yield found
