"""What site generators add to Markdown's text, as rules for markdown-it.

{{ site.url }}  {% include note.html %}      The tags of Liquid, Jinja and Hugo
{% highlight ruby %} … {% endhighlight %}    A block of code between two of them
{ align=left }  {: .note}  {#id}             The attributes of what stands before
"""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_TAG = r"\{\{(?>[^{}]|\{[^{}]*+\})*+\}\}|\{%(?>[^{}]|\{\{[^{}]*+\}\})*+(?<=%)\}"
TEMPLATE = re.compile(_TAG)
_ATTRIBUTES = re.compile(
    r"""\{[#:][^{}]*+\}|\{ *+(?>(?:[.#][\w:-]++|[\w-]++=(?:"[^"]*+"|'[^']*+'|[^\s{}]++)) *+)++\}"""
)
_ADDRESS = re.compile(rf"(?:\]\(|\]: *+)(?>{_TAG}|[^\s(){{\]])++")
_CODE_BLOCK = re.compile(
    r"\{(?:%-?|\{[<%]) *(highlight|code(?:block)?|comment|katex|math|mermaid|plantuml)\b"
)


def with_plain_addresses(text: str) -> str:
    """As long as before, with no space in a tag that is part of a link's address.

    A generator fills in its tags before it reads the Markdown, where a space would end the link.
    """

    def fill(address: re.Match[str]) -> str:
        return TEMPLATE.sub(lambda tag: re.sub("[ \t]", "_", tag[0]), address[0])

    return _ADDRESS.sub(fill, text) if "{" in text else text


def template(state: StateInline, silent: bool) -> bool:
    for kind, pattern in (("template", TEMPLATE), ("attributes", _ATTRIBUTES)):
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push(kind, "", 0).content = found[0]
            state.pos = found.end()
            return True
    return False


def code_between_tags(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Skips it, and emits nothing."""
    start = state.bMarks[first] + state.tShift[first]
    if not (opening := _CODE_BLOCK.match(state.src, start)):
        return False
    closing = re.compile(rf"\{{(?:%-? *end|\{{[<%] */ *){opening[1]}\b")
    if not (found := closing.search(state.src, start, state.eMarks[end - 1])):
        return False
    if not silent:
        state.line = first + state.src.count("\n", start, found.end()) + 1
    return True
