"""Gives a neural draft the quotation marks and number formats that the post-edits have shown."""

from collections.abc import Iterator, Mapping

from redraft.text import numbers, quotes
from redraft.text.forms import FIXED_SPACES, split_form
from redraft.text.source import Source
from redraft.text.tokens import Kind

_Edit = tuple[int, int, str]  # The offsets of a stretch of the draft, and what takes its place.


def follow_conventions(draft: str, source: Source, lang: str, separators: Mapping[str, str]) -> str:
    """What the `separators` say nothing of stays as the model wrote it."""
    written = Source(draft, lang)
    edits = [*_quotes(written, source, separators), *_numbers(written, source, separators)]
    for start, end, text in sorted(edits, reverse=True):
        draft = draft[:start] + text + draft[end:]
    return draft


def _quotes(written: Source, source: Source, separators: Mapping[str, str]) -> Iterator[_Edit]:
    sides = {j: side for j, form in enumerate(written.copies) if (side := quotes.quote_side(form))}
    if not (pair := quotes.learned(source, separators)) or quotes.is_nested(sides.values()):
        return
    for j, side in sides.items():
        if "open" not in sides.values() and written.tokens[j - 1].kind is Kind.NUMBER:
            continue  # Inches.
        before, mark, after = split_form(pair[side == "close"])
        had_before, _, had_after = split_form(written.copies[j])
        start, end = written.spans[j]
        # Some styles set a fixed space inside their quotes.
        start, end = start - _is_space(had_before), end + _is_space(had_after)
        yield start, end, before * _is_space(before) + mark + after * _is_space(after)


def _is_space(mark: str) -> bool:
    return bool(mark) and mark in FIXED_SPACES + " "


def _numbers(written: Source, source: Source, separators: Mapping[str, str]) -> Iterator[_Edit]:
    kept = {token.surface for token in written.tokens}
    localized = {
        numbers.digits(token.surface): text
        for i, token in enumerate(source.tokens)
        if token.kind is Kind.NUMBER
        and not numbers.is_label(source.tokens, i, kept)
        and (text := numbers.localize(token.surface, source.lang, separators)) != token.surface
    }
    for token, span in zip(written.tokens, written.spans, strict=True):
        text = localized.get(numbers.digits(token.surface), "") if token.kind is Kind.NUMBER else ""
        if text and len(text) == len(token.surface):  # `1.5` and `15` have the same digits.
            yield *span, text
