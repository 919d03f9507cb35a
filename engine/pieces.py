"""Cuts a text into the pieces that are translated one at a time."""

import re
from collections.abc import Callable, Iterator

from redraft.engine.translation import Span
from redraft.text.sentences import split_sentences
from redraft.text.tokenizer import tokenize
from redraft.text.tokens import Kind

# A piece holds its workspace's lock, so a run-on sentence is cut and lets other requests in.
MAX_TOKENS = 150

_LINE = re.compile(r"[^\r\n]+")


def cut(text: str, lang: str, is_confirmed: Callable[[str], bool]) -> list[Span]:
    """The whole text if it is confirmed, else each line that is, else its sentences.

    Only whitespace lies between the spans.
    """
    if is_confirmed(text):
        return [(0, len(text))]
    spans = []
    for line in _LINE.finditer(text):
        sentences = [(0, len(line[0]))] if is_confirmed(line[0]) else split_sentences(line[0], lang)
        for start, end in sentences:
            sentence = line[0][start:end]
            is_whole = len(sentence) <= MAX_TOKENS or is_confirmed(sentence)
            parts = [(0, len(sentence))] if is_whole else _clauses(sentence, lang)
            spans += [(line.start() + start + a, line.start() + start + b) for a, b in parts]
    return spans


def _clauses(sentence: str, lang: str) -> Iterator[Span]:
    tokens = [token for token in tokenize(sentence, lang) if token.kind is not Kind.END]

    def suitability(at: int) -> tuple[bool, bool, int]:
        return bool(tokens[at].space), tokens[at - 1].kind is Kind.PUNCTUATION, at

    first = 0
    while first < len(tokens):
        last = len(tokens)
        if last - first > MAX_TOKENS:
            last = max(range(first + MAX_TOKENS // 2, first + MAX_TOKENS), key=suitability)
        yield tokens[first].start, tokens[last - 1].end
        first = last
