"""The boxes that site generators add to Markdown, as a block rule for markdown-it.

    ::: warning A title         !!! note "A title"         === "A tab"
    Text.                           Text.                      Text.
    :::

Plain Markdown would read the first line as part of the paragraph, and indented text as code.
The library's plugins cover neither tabs nor containers of any name.
"""

import re

from markdown_it.rules_block import StateBlock

_FENCE = re.compile(r":{3,}+ *+(?>[\w-]++|\{[^{}]*+\})?+ *+(?>\[(.*)\]|([^{].*))?+(?:\{.*\})?")
_INDENTING = re.compile(r'(?:!!!|\?\?\?\+?) *+\w[\w -]*+(?:"(.*)")?|===[+!]? ++"(.*)"')
_CONTENTS = ("[TOC]", "[[TOC]]", "[[_TOC_]]")
_INDENT = 4


def box(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Emits the title, if there is one, and the blocks of an indented body."""
    line = state.src[state.bMarks[first] + state.tShift[first] : state.eMarks[first]].rstrip()
    found = _FENCE.fullmatch(line) or _INDENTING.fullmatch(line)
    if state.is_code_block(first) or not (found or line.upper() in _CONTENTS):
        return False
    if silent:
        return True
    if found and (title := found[1] or found[2]):
        token = state.push("inline", "", 0)
        token.content, token.map, token.meta = title, [first, first + 1], {"note": "Title of a box"}
    last = first + 1
    if found and found.re is _INDENTING:
        indent = state.sCount[first] + _INDENT
        while last < end and (state.isEmpty(last) or state.sCount[last] >= indent):
            last += 1
        outer = state.blkIndent, state.lineMax
        state.blkIndent, state.lineMax = indent, last
        state.push("box_open", "div", 1)  # The parser limits the depth by these.
        state.md.block.tokenize(state, first + 1, last)
        state.push("box_close", "div", -1)
        state.blkIndent, state.lineMax = outer
    state.line = last
    return True
