"""`tag_handling`. The engine keeps tags in any text, so this is only what markup adds to that."""

import re
from collections.abc import Callable, Collection

_TAG = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<(/?)([^\s<>/]+)(?>[^<>"']++|"[^"<]*+"|'[^'<]*+')*+>""",
    re.DOTALL,
)
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")


def translate_markup(text: str, ignored: Collection[str], translate: Callable[[str], str]) -> str:
    """The `ignored` elements stay as they are, and the result is as well formed as the text."""
    kept: dict[str, str] = {}
    parts, done = [], 0
    name = "kept" + "_" * text.count("<kept")
    for start, end in _outermost(text, ignored):
        kept[stand_in := f'<{name} id="{len(kept)}"/>'] = text[start:end]
        parts += [text[done:start], stand_in]
        done = end
    translation = _escaped(translate("".join([*parts, text[done:]])), text)
    return re.sub(rf'<{name} id="\d+"/>', lambda it: kept.get(it[0], ""), translation)


def _outermost(text: str, names: Collection[str]) -> list[tuple[int, int]]:
    spans, name, depth, start = [], None, 0, 0
    for tag in _TAG.finditer(text) if names else ():
        if name is None and tag[2] in names and not (tag[1] or tag[0].endswith("/>")):
            name, start = tag[2], tag.start()
        if name and tag[2] == name and not tag[0].endswith("/>"):
            depth += -1 if tag[1] else 1
            if not depth:
                spans.append((start, tag.end()))
                name = None
    return spans


def _escaped(translation: str, source: str) -> str:
    """A term or a post-edit may bring an `&` or a `<` that is meant as text."""

    def escape(text: str) -> str:
        text = text if _BARE_AMPERSAND.search(source) else _BARE_AMPERSAND.sub("&amp;", text)
        return text if "<" in _TAG.sub("", source) else text.replace("<", "&lt;")

    parts, done = [], 0
    for tag in _TAG.finditer(translation):
        parts += [escape(translation[done : tag.start()]), tag[0]]
        done = tag.end()
    return "".join([*parts, escape(translation[done:])])
