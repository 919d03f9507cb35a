"""markdown-it, set up for GitHub's Markdown or for MDX, and to say where each inline token lies."""

from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import paragraph
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from redraft.formats.documents.markup import mdx_syntax
from redraft.formats.documents.markup.markdown_boxes import box
from redraft.formats.documents.markup.markdown_templates import code_between_tags, template

_Rule = Callable[[StateInline, bool], bool]


def _locating(rule: _Rule) -> _Rule:
    """Note on a rule's tokens the `span` that it read, and for a link where its `label` ends."""

    def located(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        for token in state.tokens[count:]:
            if "span" not in token.meta:
                token.meta["span"] = start, state.pos
                if token.type in ("image", "link_close") and token.markup != "autolink":
                    bracket = state.src.index("[", start)
                    token.meta["label"] = state.md.helpers.parseLinkLabel(state, bracket)
        return True

    return located


def _parser(*, mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 60, "mdx": mdx})
    parser.enable(["table", "strikethrough"]).use(front_matter_plugin).use(deflist_plugin)
    interrupts: RuleOptionsType = {"alt": ["paragraph", "blockquote", "list"]}
    parser.block.ruler.before("fence", "box", box, interrupts)
    parser.block.ruler.before("fence", "code_between_tags", code_between_tags, interrupts)
    parser.inline.ruler.before("html_inline", "template", template)
    if mdx:
        parser.disable(["code", "html_block", "autolink"])
        parser.block.ruler.before("fence", "mdx_block", mdx_syntax.markup_block, interrupts)
        parser.block.ruler.at("paragraph", mdx_syntax.at_any_depth(paragraph))
        parser.inline.ruler.before("html_inline", "mdx", mdx_syntax.markup)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.disable(["inline", "text_join"])  # Inline content is parsed apart, from the file's text.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        ruler.at(name, _locating(rule))
    return parser


MARKDOWN, MDX = _parser(mdx=False), _parser(mdx=True)
