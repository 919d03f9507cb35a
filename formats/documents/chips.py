"""The parts of a source that the editor shows as chips: its tags and placeholders."""

import regex

from redraft.formats.documents.core.tagging import TAG
from redraft.text.tokens.tokenizer import Kind, tokenize

CHIPS = frozenset({Kind.PLACEHOLDER, Kind.TAG, Kind.OPEN, Kind.CLOSE})

# Prose holds none but its formatting, and tokenising it would be most of the time to open it.
_PROSE = regex.compile(r"""(?:[\p{L}\p{M}\p{N}\p{Pd}\p{Pi}\p{Pf} .,;!?'"()/]|:(?: |\Z))*+""")


def find_tags(text: str, lang: str) -> list[str]:
    if _PROSE.fullmatch(TAG.sub(" ", text)):
        return TAG.findall(text)
    return [token.surface for token in tokenize(text, lang) if token.kind in CHIPS]
