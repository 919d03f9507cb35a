"""An HTML or Markdown document as a page that keeps its looks, and refers to nothing outside it.

Whoever shows the page must still forbid scripts and requests. This spares them the attempts.
"""

import re

from lxml import etree, html
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.markup.html import HtmlDocument
from redraft.formats.documents.markup.markdown import MarkdownDocument
from redraft.formats.documents.segment import Document
from redraft.formats.xml import UNWRITABLE
from redraft.language.tags import hyphenated
from redraft.text.errors import InputError

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKDOWN.use(front_matter_plugin).use(footnote_plugin)

_DROPPED = "script link meta base iframe frame frameset object embed applet source track template"
_DROPPED += " animate set animatemotion animatetransform"  # SVG's, which can set an address.
_KEPT_ATTRIBUTE = re.compile(
    r"class|id|style|lang|dir|title|alt|role|aria-\w+|width|height|(?:col|row)?span|v?align|start"
    r"|type|value|placeholder|label|for|name|checked|selected|disabled|open|hidden|rows|cols|scope"
    r"|border|cell(?:padding|spacing)|(?:bg)?color|face|size|viewbox|d|points|transform"
    r"|[cr]?[xy][12]?|r|fill|stroke[\w-]*"
)
_FETCHING_CSS = re.compile(r"""@import[^;]*+;?|url\((?!\s*+["']?data:)[^)]*+\)?""", re.IGNORECASE)
_LOOKS = """
:where(body) { margin: 1.5rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: break-word }
:where(a) { color: LinkText; text-decoration: underline }
:where(img) { max-width: 100% }
"""
_MARKDOWN_LOOKS = """
:root { color-scheme: light dark }
table { border-collapse: collapse }
th, td { padding: 0.3em 0.7em; border: 1px solid #8888 }
pre { padding: 0.7em; white-space: pre-wrap; background: #8882 }
blockquote { margin-inline: 0; padding-inline-start: 1em; border-inline-start: 3px solid #8888 }
"""


def as_page(document: Document, lang: str) -> str:
    """`lang` is that of the document's text."""
    if isinstance(document, MarkdownDocument):
        markup, looks = _MARKDOWN.render(document.skeleton.text), _LOOKS + _MARKDOWN_LOOKS
    elif isinstance(document, HtmlDocument):
        markup, looks = document.skeleton.text, _LOOKS
    else:
        raise InputError(f"only HTML and Markdown have a preview, and this is {document.name}")
    data = f"{UNWRITABLE.sub('', markup)}<span></span>".encode()  # lxml refuses an empty page.
    root = html.document_fromstring(data, html.HTMLParser(encoding="utf-8", remove_comments=True))
    etree.strip_elements(root, *_DROPPED.split(), with_tail=False)
    etree.strip_tags(root, "noscript")
    for element in root.iter(etree.Element):
        _disarm(element)
    head = root.find("head")
    if head is None:
        root.insert(0, head := root.makeelement("head"))
    head.insert(0, style := root.makeelement("style"))
    style.text = looks
    root.set("lang", hyphenated(lang))
    root.set("dir", root.get("dir") or Locales(lang, lang).direction)
    return html.tostring(root, encoding="unicode")


def _disarm(element: html.HtmlElement) -> None:
    kept = {
        name: _FETCHING_CSS.sub("none", value) if name == "style" else value
        for name, value in element.items()
        if _KEPT_ATTRIBUTE.fullmatch(name)
        or (name == "src" and element.tag == "img" and value.startswith("data:image/"))
    }
    element.attrib.clear()
    element.attrib.update(kept)
    if element.tag == "style":
        element.text = _FETCHING_CSS.sub(
            lambda it: "" if it[0][0] == "@" else "none", element.text or ""
        )
