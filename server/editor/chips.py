"""The parts of a source that the editor shows as chips: its tags and placeholders."""

import regex

from redraft.text.tokenizer import Kind, tokenize

CHIPS = frozenset({Kind.PLACEHOLDER, Kind.TAG, Kind.OPEN, Kind.CLOSE})

# Plain prose holds none, and tokenising it would be most of the time that opening a document takes.
_PROSE = regex.compile(r"""(?:[\p{L}\p{M}\p{N}\p{Pd}\p{Pi}\p{Pf} .,;!?'"()/]|:(?: |\Z))*+""")


def find_tags(text: str, lang: str) -> list[str]:
    if _PROSE.fullmatch(text):
        return []
    return [token.surface for token in tokenize(text, lang) if token.kind in CHIPS]
