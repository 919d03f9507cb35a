"""JSON of any depth, with the conventions of i18next, ARB and browser extensions."""

import json
import re
from collections.abc import Iterable
from functools import partial

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings.fallback import FallbackDocument, Progress
from redraft.formats.documents.strings.pruning import unfinished_spans
from redraft.formats.documents.strings.tree import MAX_DEPTH, Entry, add_tree
from redraft.formats.limits import paced

_STRING = r'"(?>[^"\\]++|\\.)*+"?'
_COMMENT = r"//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|[][{{}}]|[^][{{}}\s,:/]++")
_LENIENCE = re.compile(rf"({_STRING})|{_COMMENT}|,(?=(?>\s++|{_COMMENT})*+[]}}])")


class JsonDocument(FallbackDocument):
    name = "JSON"
    extensions = (".json", ".arb", ".jsonc")
    media_type = "application/json"

    def _read(self, skeleton: Skeleton) -> None:
        self._root = add_tree(skeleton, self.locales, read_json(skeleton))

    def _unfinished(self, progress: Progress) -> Iterable[Span]:
        return unfinished_spans(self.skeleton, self._root, progress)


def read_json(skeleton: Skeleton) -> Entry:
    """Python's parser checks the syntax, but for comments and last commas. It keeps no places."""
    text = skeleton.text
    if not text.strip():
        raise skeleton.file.error("is empty")
    try:
        json.loads(
            _LENIENCE.sub(lambda m: m[1] or " " * len(m[0]), text), parse_int=str, strict=False
        )
    except json.JSONDecodeError as error:
        raise skeleton.broken("JSON", error.msg.removesuffix(" at"), error.pos) from None
    except RecursionError:
        raise skeleton.file.error(f"is nested more than {MAX_DEPTH} deep") from None

    quote = partial(json.dumps, ensure_ascii=text.isascii() and "\\u" in text)
    stack = [Entry("", Span(0, 0), Span(0, 0))]
    key: re.Match[str] | None = None
    comment = ""
    for token in paced(_TOKEN.finditer(text)):
        parent, first = stack[-1], token[0][0]
        if first == "/":
            comment = token[0].strip("/* \t\r\n") if skeleton.indent_at(token.start()) else ""
        elif first in "]}":
            stack.pop().span = Span(parent.span.start, token.end())
        elif not key and len(stack) > 1 and text[parent.span.start] == "{":
            key = token
        else:
            name = json.loads(key[0], strict=False) if key else str(len(parent.children))
            key_span = Span(*key.span()) if key else Span(token.start(), token.start())
            value = json.loads(token[0], strict=False) if first == '"' else None
            entry = Entry(name, key_span, Span(*token.span()), value, quote, comment, ",")
            parent.children.append(entry)
            key, comment = None, ""
            stack += [entry] if first in "[{" else []
            if len(stack) > MAX_DEPTH:
                raise skeleton.error(f"is nested more than {MAX_DEPTH} deep", token.start())
    return stack[0].children[0]
