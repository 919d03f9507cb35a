"""Where sentences end. In doubt they do not: a missed cut costs less than a wrong one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import regex

from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.tokens.messages import depth_change, outside_messages
from redraft.text.tokens.tags import match_tags
from redraft.text.tokens.token import Kind, Span, Token, trim
from redraft.text.tokens.tokenizer import tokenize

_WIDE_STOPS = frozenset("。！？｡")  # These need no space after them.
STOPS = frozenset(".!?؟۔।॥։።။។") | _WIDE_STOPS
_CLOSERS = frozenset("\"'”’“‘»«)]）」』】》")
_OPENERS = frozenset("“‘«")  # After a wide stop, where no space tells.
_LOOK_AHEAD = 8  # Tokens of punctuation and markup between a stop and the next word.
_LINE = regex.compile(r"[^\n\v\f\r\x85\u2028\u2029]+")
_INITIALS = regex.compile(r"\p{LC}(?:\.\p{L})*|\p{Arabic}")
_NUMERAL = regex.compile(r"[IVX]{2,}|[A-Z]\d[\d.]*")
_ANY_STOP = regex.compile(rf"[{''.join(sorted(STOPS))}]\s*+\S")


def split_sentences(text: str, lang: str, *, wrapped: bool = False) -> list[Span]:
    """The spans of the sentences; all the rest is whitespace.

    A line break ends one, unless the text is `wrapped`. Nothing else does so inside a pair of
    tags, and nothing at all inside a protected span or a message.
    """
    tokens = tokenize(text, lang) if not _is_simple(text) else []
    return _spans(text, _cuts(tokens, primary(lang), wrapped))


def split_lines(text: str, lang: str) -> list[Span]:
    """The spans of the lines. A break inside a protected span or a message ends none."""
    tokens = [] if _LINE.fullmatch(text) else tokenize(text, lang)
    return _spans(
        text, (tokens[i].start for i in outside_messages(tokens) if _starts_line(tokens[i]))
    )


def split_clauses(sentence: str, lang: str, limit: int) -> list[Span]:
    """Spans of at most `limit` tokens, cut after punctuation where there is some.

    A message is never cut, so one that is longer gives a longer span.
    """
    if len(sentence) <= limit:
        return _spans(sentence, [])
    tokens = [token for token in tokenize(sentence, lang) if token.kind is not Kind.END]
    allowed = set(outside_messages(tokens))

    def suitability(at: int) -> tuple[bool, bool, int]:
        return bool(tokens[at].space), tokens[at - 1].kind is Kind.PUNCTUATION, at

    cuts, first = [], 0
    while len(tokens) - first > limit:
        window = range(first + limit // 2 + 1, first + limit + 1)
        first = max(allowed.intersection(window), key=suitability, default=window[-1])
        if first in allowed:
            cuts.append(tokens[first].start)
    return _spans(sentence, cuts)


def ends_sentence(tokens: Sequence[Token], index: int, lang: str) -> bool:
    """Whether the stop at `index` is the end of a sentence. `lang` is a primary subtag."""
    stop = tokens[index]
    following = (t for t in tokens[index + 1 : index + _LOOK_AHEAD] if not _is_filler(t))
    after = next(following, None)
    if after is None or stop.surface in _WIDE_STOPS:
        return True
    if after.surface in ",;:" or (after.kind is Kind.WORD and after.surface.islower()):
        return False
    if stop.surface != "." or stop.space or index == 0:
        return True
    before = tokens[index - 1]
    if before.kind is Kind.NUMBER:
        return index > 1 and not (language(lang).ordinal_dot and len(before.surface) <= 3)
    word, facts = before.surface.lower(), language(lang)
    if word in facts.abbreviations:
        return False
    if before.kind is not Kind.WORD:
        return True
    if after.kind is Kind.NUMBER and len(word) <= 3:  # No. 5, pp. 12
        return False
    is_numbered = after.kind is Kind.NUMBER or _NUMERAL.fullmatch(after.surface)
    if is_numbered and word in facts.number_abbreviations:
        return False
    return not _INITIALS.fullmatch(before.surface)


def _spans(text: str, cuts: Iterable[int]) -> list[Span]:
    return trim(text, pairwise([0, *cuts, len(text)]))


def _starts_line(token: Token) -> bool:
    return bool(token.space) and not _LINE.fullmatch(token.space)


def _is_simple(text: str) -> bool:
    """Most segments are one line with no stop but the last, and need no tokenising."""
    return bool(_LINE.fullmatch(text)) and not _ANY_STOP.search(text)


def _is_filler(token: Token) -> bool:
    if token.kind is Kind.PUNCTUATION:
        return token.surface not in ",;:"
    return token.kind in (Kind.OPEN, Kind.CLOSE, Kind.END)


def _cuts(tokens: Sequence[Token], lang: str, wrapped: bool) -> Iterator[int]:
    closers = match_tags(tokens)
    inside_until = -1  # The last token of the tag pairs that are open on this line.
    allowed = set(outside_messages(tokens))
    stop = ""  # The stop that ended a sentence, while only closing marks have followed it.
    for index, token in enumerate(tokens):
        if not wrapped and _starts_line(token) and index in allowed:
            yield token.start
            stop, inside_until = "", -1
        elif stop and not _trails(tokens, index, stop):
            is_apart = (token.space or stop in _WIDE_STOPS) and not _quotes(tokens, index, lang)
            if is_apart and index > inside_until and index in allowed:
                yield token.start
            stop = ""
        inside_until = max(inside_until, closers.get(index, -1))
        if token.surface in STOPS and ends_sentence(tokens, index, lang):
            stop = token.surface


def _quotes(tokens: Sequence[Token], index: int, lang: str) -> bool:
    """Whether the sentence goes on after what it quotes, as in `「行きます。」と言った`."""
    quotatives = tuple(language(lang).quotatives)
    return tokens[index - 1].surface in _CLOSERS and tokens[index].surface.startswith(quotatives)


def _trails(tokens: Sequence[Token], index: int, stop: str) -> bool:
    """Whether a token after a stop still belongs to the sentence that it ended."""
    token = tokens[index]
    if token.kind in (Kind.CLOSE, Kind.EMOJI, Kind.END) or token.surface in STOPS:
        return True
    if token.kind is Kind.SYNTAX:
        return depth_change(token.surface) < 0
    if token.space:
        # French sets its closing quote apart. In German, that mark opens and leans on a word.
        after = tokens[index + 1 : index + 2]
        leans = any(not it.space and it.kind is not Kind.PUNCTUATION for it in after)
        return token.surface in ("»", "›") and (token.space != " " or not leans)
    return token.surface in _CLOSERS and not (stop in _WIDE_STOPS and token.surface in _OPENERS)
