"""Cuts a line into blocks, none of whose words may move into another.

What parts them belongs to none: HTML's block tags, tabs, the marks of a list item or a heading,
a table's bars, and a menu item's shortcut.
"""

from collections.abc import Iterator, Sequence

import regex

from redraft.text.languages import ORDINAL_DOT, primary
from redraft.text.messages import outside_messages
from redraft.text.shortcuts import SHORTCUT
from redraft.text.tags import tag_name
from redraft.text.tokenizer import tokenize
from redraft.text.tokens import Kind, Span, Token, trim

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
_MAY_PART = regex.compile(r"[<\t|]|&lt;|\\[nt]|^[>\-+*•◦‣#\d]")
_ALWAYS_PART = ("\\t", "<![CDATA[", "]]>")
_TABS = ("\t", "\\t")


def split_blocks(line: str, lang: str, *, in_branch: bool = False) -> list[Span]:
    """The spans of the blocks. A line in which nothing parts any is one."""
    if not _MAY_PART.search(line):
        return trim(line, [(0, len(line))])
    # In a message's branch, `# files` is no heading.
    spans, start = [], 0 if in_branch else _lead(line, primary(lang))
    for left, right in _partings(line, tokenize(line, lang)):
        spans.append((start, left))
        start = max(start, right)
    spans = trim(line, [*spans, (start, len(line))])
    return [span for span in spans if not _is_shortcut(line, span)]


def _lead(line: str, lang: str) -> int:
    """The length of the marks that the line begins with."""
    marks = LINE_MARKS.match(line) or _OPTIONS.match(line)
    end = marks.end() if marks else 0
    number = _ITEM_NUMBER.match(line, end) if lang not in ORDINAL_DOT else None  # Not `3. Mai`.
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
            parts |= token.surface in _ALWAYS_PART
            parts |= token.surface == "|" and (is_row or _between_elements(tokens, index))
        if parts:
            yield token.start, token.end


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
