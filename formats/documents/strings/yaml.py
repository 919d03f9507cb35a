"""YAML, as Rails and Symfony keep their strings in it. A value keeps its style where it can."""

import re
import sys
from collections.abc import Container, Iterator
from functools import partial

import yaml

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings.fallback import FallbackDocument, Progress
from redraft.formats.documents.strings.pruning import unfinished_spans
from redraft.formats.documents.strings.tree import MAX_DEPTH, Entry, add_tree
from redraft.formats.limits import paced

_STRING = "tag:yaml.org,2002:str"
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")  # An anchor or a tag before a value.
_SYMBOL = re.compile(r":\w+")  # Ruby's.
# Older Rails files have `order: [:day, :month]`, which only Ruby's parser took.
_SYMBOLS = re.compile(r"(?<=: )\[(?> *:\w+ *,?)++\](?= *(?:#|\r|$))", re.MULTILINE)


class YamlDocument(FallbackDocument):
    name = "YAML"
    extensions = (".yml", ".yaml")
    media_type = "application/yaml"

    def _read(self, skeleton: Skeleton) -> None:
        documents = read_yaml(skeleton, Span(0, len(skeleton.text)))
        self._roots = [add_tree(skeleton, self.locales, root) for root in documents]

    def _unfinished(self, progress: Progress) -> Iterator[Span]:
        for root in self._roots:
            yield from unfinished_spans(self.skeleton, root, progress)


def add_fields(skeleton: Skeleton, span: Span, keys: Container[str]) -> None:
    """Add the top-level strings with these keys, from YAML within another file."""
    for root in read_yaml(skeleton, span):
        for entry in root.children:
            if entry.key in keys and entry.text:
                skeleton.add_string(entry.span, entry.text, entry.quote, note=entry.key)


def read_yaml(skeleton: Skeleton, span: Span) -> list[Entry]:
    """From the parser's events, so that an alias is never expanded."""
    stack = [(Entry("", span, span), False)]
    key: Entry | None = None
    text = _SYMBOLS.sub(lambda found: "[]".ljust(len(found[0])), skeleton[span])
    try:
        for event in paced(yaml.parse(text, yaml.SafeLoader)):
            parent, is_mapping = stack[-1]
            assert event.start_mark and event.end_mark
            place = Span(span.start + event.start_mark.index, span.start + event.end_mark.index)
            if isinstance(event, yaml.CollectionEndEvent):
                stack.pop()
                # A block has no bracket. Its event comes only at the next key, after any comments.
                end = place.end if parent.comma else parent.children[-1].span.end
                parent.span = Span(parent.span.start, end)
                stack[-1][0].holds_anchor |= parent.holds_anchor
            if not isinstance(event, yaml.NodeEvent):
                continue
            entry = Entry(str(len(parent.children)), Span(place.start, place.start), place)
            entry.holds_anchor = bool(event.anchor) and not isinstance(event, yaml.AliasEvent)
            parent.holds_anchor |= entry.holds_anchor
            if is_mapping and not key:
                key = Entry(getattr(event, "value", ""), place, place)
            else:
                if key:
                    entry.key, entry.key_span, key = key.key, key.span, None
                    entry.comment = _comment_above(skeleton, entry.key_span.start)
                parent.children.append(entry)
            if isinstance(event, yaml.CollectionStartEvent):
                entry.comma, key = "," if event.flow_style else "", None
                stack.append((entry, isinstance(event, yaml.MappingStartEvent)))
                if len(stack) > MAX_DEPTH:
                    raise skeleton.error(f"is nested more than {MAX_DEPTH} deep", place.start)
            elif isinstance(event, yaml.ScalarEvent) and not key and _is_string(event):
                _read_string(skeleton, entry, event, in_flow=bool(parent.comma))
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index if error.problem_mark else 0
        raise skeleton.broken("YAML", str(error.problem), span.start + at) from None
    except yaml.reader.ReaderError as error:
        raise skeleton.broken("YAML", error.reason, span.start + error.position) from None
    return stack[0][0].children


def _is_string(event: yaml.ScalarEvent) -> bool:
    if event.tag:
        return event.tag in ("!", _STRING)
    return bool(event.style) or _reads_as_string(event.value)


def _reads_as_string(plain: str) -> bool:
    tag = yaml.resolver.Resolver().resolve(yaml.ScalarNode, plain, (True, False))
    return tag == _STRING and not _SYMBOL.fullmatch(plain)


def _read_string(skeleton: Skeleton, entry: Entry, event: yaml.ScalarEvent, in_flow: bool) -> None:
    raw = skeleton[entry.span]
    value = _PROPERTIES.sub("", raw, count=1)
    start = entry.span.end - len(value)
    entry.text, entry.span = event.value, Span(start, start + len(value.rstrip()))
    if event.style in ("|", ">"):
        entry.quote = partial(_block, value.rstrip(), skeleton.newline)
    else:
        entry.quote = partial(_scalar, event.style or "", in_flow)


def _scalar(style: str, in_flow: bool, text: str) -> str:
    """PyYAML's emitter falls back on quotes that can hold the text."""
    style = style if text.isprintable() and (style or _reads_as_string(text)) else '"'
    node = yaml.SequenceNode(
        "tag:yaml.org,2002:seq",
        [yaml.ScalarNode(_STRING, text, style=style or None)],
        flow_style=in_flow,
    )
    written: str = yaml.serialize(node, allow_unicode=True, width=sys.maxsize).rstrip("\n")
    return written[1:-1] if in_flow else written[2:]


def _block(original: str, newline: str, text: str) -> str:
    """A literal or folded block under the original's header, with its indentation."""
    header, *old = re.split(r"\r\n?|\n", original)
    body = text.rstrip()
    lines = body.split("\n")
    is_folded = header.startswith(">")
    is_indented = any(line[:1].isspace() for line in (lines if is_folded else [body]))
    if is_indented or re.match(r".[-+]?\d", header) or not "".join(lines).isprintable():
        return _scalar('"', False, text)
    indent = next(line[: -len(line.lstrip(" "))] for line in old if line.strip())
    if is_folded:  # A single line break would be read as a space.
        lines = re.sub(r"\n+", "\\g<0>\n", body).split("\n")
    return newline.join([header, *(line and indent + line for line in lines)])


def _comment_above(skeleton: Skeleton, offset: int) -> str:
    text, lines = skeleton.text, []
    end = text.rfind(skeleton.newline[-1], max(offset - 200, 0), offset)
    while end > 0 and skeleton.indent_at(offset):
        start = text.rfind(skeleton.newline[-1], 0, end)
        if not (line := text[start + 1 : end].strip()).startswith("#"):
            break
        lines.append(line.lstrip("# "))
        end = start
    return "\n".join(reversed(lines))
