"""Spelling a translation as Markdown, so that its text stays text and its emphasis holds.

Whether `*` is text depends on its neighbours, and needless backslashes spoil a source file. So the
plainest spelling is tried first, and the parser says whether it reads back right.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt

from redraft.formats.documents.core.runs import Code, Run, merge_text, shared_pairs
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.markup.markdown_templates import with_plain_addresses

_ELEMENTS = {"*": "em", "_": "em", "**": "strong", "__": "strong", "~~": "del"}
_SPECIAL = re.compile(r"[\\*`\[\]<~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!\Z")
_STARTS_BLOCK = re.compile(
    r"\d{1,9}(?=[.)](?:\s|\Z))"
    r"|(?=#{1,6}(?:\s|\Z)|[-+*](?:\s|\Z)|>|[-=_*|: ]+\Z|```|~~~|\$\$|\[[^\]]*\]:|<[A-Za-z/!?])"
    r"|(?=:::|!!!|\?\?\?|===|[:~](?:\s|\Z))"
)


def write_inline(
    skeleton: Skeleton,
    parser: MarkdownIt,
    references: dict[str, Any],
    in_cell: bool,
    in_brackets: bool,
    runs: Sequence[Run],
) -> str:
    def read(markdown: str) -> str:
        tokens = parser.inline.parse(with_plain_addresses(markdown), parser, references, [])
        return "".join(t.content if t.type.startswith("text") else "\0" for t in tokens)

    def spell(runs: Sequence[Run], escape: Callable[[str], str]) -> str:
        escaped = _escaped(skeleton, runs, escape)
        return skeleton.join(escaped, lambda text: text.replace("|", r"\|") if in_cell else text)

    def escape_all(text: str) -> str:
        text = _SPECIAL.sub(r"\\\g<0>", text)
        return text.replace("{", r"\{") if parser.options["mdx"] else text

    runs = list(_hugging(runs))
    safest = spell(_as_html(runs), escape_all)
    wanted = read(safest)
    escapes: list[Callable[[str], str]] = [escape_all] if in_brackets else [str, escape_all]
    spellings = (spell(runs, escape) for escape in escapes)
    return next((spelling for spelling in spellings if read(spelling) == wanted), safest)


def _escaped(
    skeleton: Skeleton, runs: Sequence[Run], escape: Callable[[str], str]
) -> Iterator[Run]:
    """Also against what would start another block at the start of a line, or end a heading."""
    starts_line = True
    for index, (content, pairs) in enumerate(runs):
        if isinstance(content, Code):
            markup = skeleton.render(content.open)
            starts_line = bool(re.search(r"[\r\n][\s>]*\Z", markup)) if markup else starts_line
            yield Run(content, pairs)
            continue
        text = escape(re.sub(r"(?<!\s)[^\S\r\n]*+[\r\n]\s*", " ", content))
        if starts_line and not pairs and (block := _STARTS_BLOCK.match(text := text.lstrip(" \t"))):
            text = f"{block[0]}\\{text[block.end() :]}"
        if index == len(runs) - 1:
            text = re.sub(r"(?<= )#+\Z", r"\\\g<0>", text.rstrip(" \t"))
        starts_line &= not text
        yield Run(text, pairs)


def _hugging(runs: Sequence[Run]) -> Iterator[Run]:
    """Emphasis cannot start or end with a space: such a space moves out of it."""
    merged = merge_text(runs)
    for before, run, after in zip([Run(""), *merged], merged, [*merged[1:], Run("")], strict=False):
        if isinstance(run.content, Code) or not run.pairs:
            yield run
            continue
        left, right = shared_pairs([before, run]), shared_pairs([run, after])
        words = run.content.strip()
        lead = run.content[: len(run.content) - len(run.content.lstrip())]
        if left == right == run.pairs:
            yield run
        elif not words:
            yield Run(lead, min(left, right, key=len))
        else:
            trail = run.content[len(lead) + len(words) :]
            parts = Run(lead, left), Run(words, run.pairs), Run(trail, right)
            yield from (part for part in parts if part.content)


def _as_html(runs: Sequence[Run]) -> list[Run]:
    """With HTML's tags for emphasis, which hold wherever they stand."""
    tags = {
        pair: replace(pair, open=(f"<{name}>",), close=(f"</{name}>",))
        for run in runs
        for pair in run.pairs
        if (name := _ELEMENTS.get(str(pair.open[0])))
    }
    return [Run(run.content, tuple(tags.get(pair, pair) for pair in run.pairs)) for run in runs]
