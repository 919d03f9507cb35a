"""Cuts a line into blocks, none of whose words may move into another.

What parts them belongs to none: HTML's block tags, a template's conditions, tabs, the marks of a
list item or a heading, the bars of a table or between plural forms, and a menu item's shortcut.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.tokens.messages import outside_messages
from redraft.text.tokens.shortcuts import SHORTCUT
from redraft.text.tokens.tags import tag_name
from redraft.text.tokens.token import Kind, Span, Token, trim
from redraft.text.tokens.tokenizer import tokenize

BLOCK_TAGS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "button",
        "caption",
        "center",
        "dd",
        "details",
        "dialog",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "head",
        "header",
        "hr",
        "html",
        "legend",
        "li",
        "link",
        "main",
        "menu",
        "meta",
        "nav",
        "noscript",
        "ol",
        "optgroup",
        "option",
        "p",
        "pre",
        "script",
        "section",
        "select",
        "style",
        "summary",
        "table",
        "tbody",
        "td",
        "textarea",
        "tfoot",
        "th",
        "thead",
        "title",
        "tr",
        "ul",
    ]
)
# Markdown's marks for a quotation, a list item, a task or a heading.
LINE_MARKS = regex.compile(r"(?:(?:>++|[\-+*•◦‣](?: \[[ xX]\])?+|\#{1,6}+)[ \t]++)++")
# What else may lead a line: a command's options in their column, or a list item's number.
_OPTIONS = regex.compile(r"--?\w\S*+(?: \S++){0,3}+  ")
_ITEM_NUMBER = regex.compile(r"\d{1,3}+[.)] ++(?!\p{Ll})")
# A word that crossed one of these would be shown under another condition.
_TEMPLATE_BLOCK = regex.compile(
    r"\{%-? *+(?:if|el\w+|unless|for|case|when|plural|block\w*|end\w+)\b|\{\{~? *+(?:[#^/]|else\b)"
)
_MAY_PART = regex.compile(r"[<\t|]|\{[%{]|&lt;|\\[nt]|^[>\-+*•◦‣#\d]")
_ALWAYS_PART = ("\\t", "<![CDATA[", "]]>")
_TABS = ("\t", "\\t")
# The numbers that a plural form is for, in Laravel and Symfony: `{0}`, `[2,*]`, `]1,Inf[`.
_INTERVAL = regex.compile(r" *+(?:\{[\d, ]++\}|[\[\]] ?(?:-?\d++|-Inf|\*), ?(?:\d++|Inf|\*)[\[\]])")
_WORD_START = regex.compile(r"(?<![\w{%:$])\p{L}{3}")


def split_blocks(line: str, lang: str, *, in_branch: bool = False) -> list[Span]:
    """The spans of the blocks. A line in which nothing parts any is one."""
    if not _MAY_PART.search(line):
        return trim(line, [(0, len(line))])
    # In a message's branch, `# files` is no heading.
    spans, start = [], 0 if in_branch else _lead(line, primary(lang))
    tokens = tokenize(line, lang)
    for left, right in sorted([*_partings(line, tokens), *_plural_bars(line, tokens)]):
        spans.append((start, left))
        start = max(start, right)
    spans = trim(line, [*spans, (start, len(line))])
    return [span for span in spans if not _is_shortcut(line, span)]


def _lead(line: str, lang: str) -> int:
    """The length of the marks that the line begins with."""
    marks = LINE_MARKS.match(line) or _OPTIONS.match(line)
    end = marks.end() if marks else 0
    number = (
        _ITEM_NUMBER.match(line, end) if not language(lang).ordinal_dot else None
    )  # Not `3. Mai`.
    return number.end() if number else end


def _partings(line: str, tokens: Sequence[Token]) -> Iterator[Span]:
    is_row = line.startswith("|") and line.endswith("|") and tokens[0].surface == "|"
    for index in outside_messages(tokens):
        token = tokens[index]
        if "\t" in token.space and "\n" not in token.space:
            yield token.start, token.start
        name = tag_name(token)
        if name == "br" or token.surface == "\\n":
            parts = not _runs_on(tokens, index)
        else:
            parts = name in BLOCK_TAGS and _is_html(token, line)
            parts |= token.surface in _ALWAYS_PART or bool(_TEMPLATE_BLOCK.match(token.surface))
            parts |= token.surface == "|" and (is_row or _between_elements(tokens, index))
        if parts:
            yield token.start, token.end


def _plural_bars(line: str, tokens: Sequence[Token]) -> list[Span]:
    """A bar may be prose. But plural forms have a placeholder, and a word in common."""
    if "|" not in line or all(token.kind is not Kind.PLACEHOLDER for token in tokens):
        return []
    marks = [tokens[i] for i in outside_messages(tokens) if tokens[i].surface in ("|", "||||")]
    bars = [(mark.start, _end_of_interval(line, mark.end)) for mark in marks]
    if not bars:
        return []
    *_, before, last = (line[a:b] for (_, a), (b, _) in pairwise([(0, 0), *bars, (len(line), 0)]))
    if set(_WORD_START.findall(before.lower())).isdisjoint(_WORD_START.findall(last.lower())):
        return []
    # `{0}` may as well be a placeholder, so it is an interval only beside one in brackets.
    if not any(line[end - 1] in "[]" for _, end in bars):
        return [(mark.start, mark.end) for mark in marks]
    return [(0, _end_of_interval(line, 0)), *bars]


def _end_of_interval(line: str, start: int) -> int:
    found = _INTERVAL.match(line, start)
    return found.end() if found else start


def _is_html(tag: Token, line: str) -> bool:
    """In `Enter the <title> here`, a tag between words with no partner stands for a value."""
    if tag.kind is not Kind.OPEN or " " in tag.surface or tag_name(tag) in ("hr", "li", "p"):
        return True
    after = line[tag.end : tag.end + 2]
    return after[:1].isalnum() or after.lstrip()[:1] in ("<", "\n", "&") or after[1:].isupper()


def _between_elements(tokens: Sequence[Token], index: int) -> bool:
    """As the bar of `<a>Home</a> | <a>Help</a>` is."""
    return [token.kind for token in tokens[index - 1 : index + 2 : 2]] == [Kind.CLOSE, Kind.OPEN]


def _runs_on(tokens: Sequence[Token], index: int) -> bool:
    """Whether a forced line break falls in the middle of a sentence."""
    if not 0 < index < len(tokens) - 1:
        return False
    before, after = tokens[index - 1], tokens[index + 1]
    is_open = before.kind is Kind.WORD or before.surface == ","
    return is_open and after.kind is Kind.WORD and after.surface.islower()


def _is_shortcut(line: str, span: Span) -> bool:
    return line.endswith(_TABS, 0, span[0]) and bool(SHORTCUT.fullmatch(line, *span))
