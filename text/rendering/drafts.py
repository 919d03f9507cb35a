"""A translation from elsewhere: what it did to the markup, and the conventions that it lacks."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

import regex

from redraft.text.numbers import separators as numbers
from redraft.text.preparing import quotes
from redraft.text.preparing.source import Source
from redraft.text.tokens.shortcuts import SHORTCUT
from redraft.text.tokens.token import DIRECTION_MARKS, Kind, Token
from redraft.text.tokens.tokenizer import tokenize
from redraft.text.words.forms import FIXED_SPACES, split_form

_NESTING = (Kind.OPEN, Kind.CLOSE, Kind.SYNTAX)
_MOST_MENDED = 100  # Each takes a pass over the draft.
_LONGEST_MENDED = 200  # Characters.
_NAME_END = regex.compile(r"\W")
_MARK = regex.compile(f"[{DIRECTION_MARKS}]")
# Words between a span's delimiters, which a system may have translated: `%email%`, `{{user name}}`.
_INNER_WORDS = regex.compile(r"(?<=[^\w\s] ?)\p{L}[\w ]{2,}(?<=\w)(?= ?[^\w\s])")
_ANY_WORDS = r" ?\p{L}[\p{L}_]*+(?:[ \-]\p{L}++){0,3}+ ?"
_SPACED_EMPHASIS = regex.compile(r"(?<![\w*_~])(\*{1,3}+|_{1,3}+|~~) *+([^*_~\n]*?\S) *\1(?![*_~])")


def keeps_markup(source: Source, draft: Source) -> bool:
    """Whether the draft can be used as it is written. If not, `render` writes its words anew."""
    ours, theirs = _layout(source), _layout(draft)
    is_laid_out = all(a == b for a, b in zip(ours, theirs, strict=True) if a)
    return is_laid_out and _spans(source) == _spans(draft)


def mend_draft(draft: str, source: str, source_lang: str, target_lang: str) -> str:
    """Restores the protected spans that the draft has pulled apart, as in `% 1 $ s`."""
    if _ends_in_shortcut(source) and not _ends_in_shortcut(draft):
        draft = SHORTCUT.sub("", draft)  # It follows the tab, wherever the draft has put it.
    wanted = _protected(tokenize(source, source_lang))
    lost = wanted - _protected(tokenize(draft, target_lang)) if wanted else wanted
    if any(surface[0] in "*_~" for surface in lost):
        draft = _SPACED_EMPHASIS.sub(r"\1\2\1", draft)
    for surface in sorted(lost, key=len, reverse=True)[:_MOST_MENDED]:
        if len(surface) <= _LONGEST_MENDED and any(map(str.isalnum, surface)):
            draft = _mend(draft, surface, lost[surface], wanted)
    return draft


def _ends_in_shortcut(label: str) -> bool:
    _, tab, end = label.replace("\\t", "\t").rpartition("\t")
    return bool(tab and SHORTCUT.fullmatch(end.strip()))


def _layout(source: Source) -> Sequence[Hashable]:
    key = source.access_key
    marks = "".join(_MARK.findall(source.text))
    return key and key.mark, source.apostrophe, marks, source.text.count("\n")


def _spans(source: Source) -> tuple[Counter[str], list[str]]:
    """The protected spans other than numbers, and the order of those that nest."""
    hides_some = source.elements or source.access_key or Kind.TAG in (t.kind for t in source.tokens)
    every = tokenize(source.text, source.lang) if hides_some else source.tokens
    tokens = [token for token in every if token.kind > Kind.NUMBER]
    return Counter(t.surface for t in tokens), [t.surface for t in tokens if t.kind in _NESTING]


def _protected(tokens: Sequence[Token]) -> Counter[str]:
    """Of the numbers only those like `.5`, since a draft may write the others in its own way."""
    spans = (t for t in tokens if t.kind >= Kind.NUMBER)
    return Counter(t.surface for t in spans if t.kind > Kind.NUMBER or t.surface[0] == ".")


def _mend(draft: str, surface: str, lost: int, wanted: Counter[str]) -> str:
    """Looks for the span with spaces in it, and then with other words in it too."""
    is_closing = surface.startswith(("</", "[/", "]"))
    is_opening = surface[0] == "<" and "</" not in surface and "/>" not in surface
    is_opening |= surface[0] == "[" and "[/" + _NAME_END.split(surface[1:])[0] + "]" in wanted
    # A tag hugs its words, and `5 % of 20 %` is no placeholder.
    start = r"(?<!\w)" if surface[0].isalnum() else " ?" if is_closing else r"(?<!\d ?)"
    end = r"(?!\w)" if surface[-1].isalnum() else " ?" * is_opening
    translated = _ANY_WORDS.join(map(_spaced, _INNER_WORDS.split(surface)))
    for pattern in dict.fromkeys([_spaced(surface), translated]):
        found = regex.finditer(start + pattern + end, draft, regex.IGNORECASE)
        damaged = [m for m in found if m[0].strip() not in wanted or _is_joined(m)][:lost]
        for match in reversed(damaged):
            mended = " " * _is_joined(match) + surface
            draft = draft[: match.start()] + mended + draft[match.end() :]
        lost -= len(damaged)
    return draft


def _is_joined(match: regex.Match[str]) -> bool:
    """Whether the point of `.5`, or a role's colon, has been moved to the word before."""
    return match[0][0] in ".:" and match.string[match.start() - 1 : match.start()].isalpha()


def _spaced(text: str) -> str:
    """Also matches a version whose points have been taken for decimal ones."""
    characters = "".join(text.split())
    point = "[.,]" if text[:1].isdigit() else r"\."
    return " ?".join(point if c == "." else regex.escape(c) for c in characters)


_Edit = tuple[int, int, str]  # The offsets of a stretch of the draft, and what takes its place.


def follow_conventions(draft: str, source: Source, lang: str, separators: Mapping[str, str]) -> str:
    """What the `separators` say nothing of stays as the model wrote it."""
    written = Source.of(draft, lang)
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
