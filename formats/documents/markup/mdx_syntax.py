"""What MDX adds to Markdown, as rules for markdown-it: imports, components and expressions."""

import re
from html import unescape
from itertools import takewhile

from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import quote

_LONGEST_PARAGRAPH = 50  # Lines that are looked at for their indentation.
_DEPTH = 8  # Of braces in an expression.
_SCRIPT = r"""[^{}"'`/]++|"(?>[^"\\\n]|\\.)*+"|'(?>[^'\\\n]|\\.)*+'|`[^`]*+`"""
_SCRIPT += r"|/\*(?>(?!/\*|\*/).)*+\*/|[^{}]"
_COMMENT = r"<!--(?>(?!<!--|-->).)*+-->"
_EXPRESSION = rf"\{{(?>{_SCRIPT}|" * _DEPTH + "(?!)" + r")*+\}" * _DEPTH
_TAG = rf"""<(/?)([A-Za-z_][\w.:-]*+|(?=>))(?>[^<>{{}}"']++|"[^"]*+"|'[^']*+'|{_EXPRESSION})*+>"""
TAG = re.compile(_TAG, re.DOTALL)
_BRACED = re.compile(_EXPRESSION, re.DOTALL)
_MARKUP_LINE = re.compile(rf"(?>(?:{_TAG}|{_EXPRESSION}|{_COMMENT})[ \t]*+)++(?=\n|\Z)", re.DOTALL)
_MODULE = re.compile(
    rf"(?:import|export)\b(?=[ {{*])(?>{_EXPRESSION}|[^\n]|\n(?![ \t]*\n))*+", re.S
)
_PROPERTY = re.compile(rf"""([\w-]++)=("[^"]*+"|'[^']*+')|{_EXPRESSION}|{_COMMENT}""", re.DOTALL)
# The properties of components that readers usually see.
_SHOWN = {"alt", "aria-label", "caption", "description", "label", "placeholder", "summary", "title"}


def add_properties(skeleton: Skeleton, tags: Span) -> None:
    for found in _PROPERTY.finditer(skeleton.text, *tags):
        if found[1] in _SHOWN:
            text = " ".join(unescape(found[2][1:-1]).split())
            skeleton.add_string(Span(*found.span(2)), text, quote, note=f"The attribute {found[1]}")


def markup_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Lines that hold no text. What stands between two tags is Markdown again."""
    start = state.bMarks[first] + state.tShift[first]
    found = _MARKUP_LINE.match(state.src, start)
    if not (found or silent or state.level or state.tShift[first]):
        found = _MODULE.match(state.src, start)
    if not found:
        return False
    if not silent:
        state.line = min(first + found[0].rstrip().count("\n") + 1, end)
        if found.re is _MARKUP_LINE:
            state.push("jsx_block", "", 0).map = [first, state.line]
    return True


def at_any_depth(rule: RuleFuncBlockType) -> RuleFuncBlockType:
    """A paragraph's rule, by which a block ends the paragraph however far it is indented.

    Markdown takes a line that is indented by four for more of the paragraph, and MDX does not.
    """

    def read(state: StateBlock, first: int, end: int, silent: bool) -> bool:
        outer, lines = state.blkIndent, range(first, min(end, first + _LONGEST_PARAGRAPH))
        depths = (state.sCount[n] for n in takewhile(lambda n: not state.isEmpty(n), lines))
        state.blkIndent = max(outer, max(depths, default=0) - 3)
        try:
            return rule(state, first, end, silent)
        finally:
            state.blkIndent = outer

    return read


def markup(state: StateInline, silent: bool) -> bool:
    """A component's tag, or an expression. A tag of plain HTML is left to the rule for that."""
    src, at = state.src, state.pos
    if src[at] not in "<{" or src.startswith(("< ", "<!--"), at):
        return False
    tag = TAG.match(src, at, state.posMax)
    if tag and tag[2].islower() and "{" not in tag[0]:
        return False
    # Any other bracket breaks the page. As it is no text, a translation will escape its own.
    found = tag or _BRACED.match(src, at, state.posMax)
    state.pos = found.end() if found else at + 1
    if not silent:
        state.push("jsx" if tag else "template", "", 0).content = src[at : state.pos]
    return True
