"""Keeping the links to a page's own headings alive, since a heading's id comes from its words."""

import re
from collections import Counter
from html import escape
from unicodedata import normalize
from urllib.parse import unquote

from redraft.formats.documents.core.runs import WORD, Code, Run
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.units import TextUnit

_LINK = re.compile(r"""(?:\]\( *<?|\]: *|href=["'])#([^\s()<>"']+)""")
_ID = re.compile(r"""\{[^{}#]{0,99}#([^\s{}*]+)|\b(?:id|name)=["']?([^\s"'<>]+)""")


class Anchors:
    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton = skeleton
        self._seen: Counter[str] = Counter()
        stated = {found[1] or found[2] for found in _ID.finditer(skeleton.text)}
        links = (unquote(link) for link in _LINK.findall(skeleton.text))
        self._linked = {_letters(link): link for link in links if link not in stated}

    def keep(self, heading: TextUnit, offset: int) -> None:
        """If a link leads to the heading, give its translation an anchor with the former id."""
        name = _letters("".join(map(_shown, heading.runs)))
        self._seen[name] += 1
        repeat = str(self._seen[name] - 1 or "")  # A second of the same words ends in `-1`.
        if id := self._linked.pop(name + repeat, None):
            anchor = f'<a id="{escape(id)}"></a>'
            self._skeleton.insert(offset, lambda: anchor if heading.translation else None)


def _shown(run: Run) -> str:
    """Program code is part of a heading's id, and a picture is not."""
    return run.content.look if isinstance(run.content, Code) and run.plain == WORD else run.plain


def _letters(text: str) -> str:
    """Generators differ in what they make of spaces, punctuation and accents, so none counts."""
    return "".join(filter(str.isalnum, normalize("NFKD", text.casefold())))
