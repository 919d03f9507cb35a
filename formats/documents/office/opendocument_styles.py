"""OpenDocument's styles: which of them look alike, and the language and direction they set."""

from redraft.formats.documents.core.elements import Node
from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import Code
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import insert_child, set_attribute

_UNSEEN = ("rsid", "language", "country", "script", "rfc-language-tag")
_LOOKS = {"font-weight": "bold", "font-style": "italic", "text-underline-style": "underline"}
_LOOKS |= {"text-line-through-style": "strike"}
_NAMED_LOOKS = {"Strong_20_Emphasis": "bold", "Emphasis": "italic", "Internet_20_link": "link"}
_MIRRORED = {"start": "end", "end": "start", "left": "right", "right": "left"}

_Meaning = frozenset[tuple[str, str]]


class TextStyles:
    def __init__(self, skeleton: Skeleton, locales: Locales) -> None:
        self._skeleton, self._locales = skeleton, locales
        is_rtl = locales.direction == "rtl"
        self._script = "complex" if is_rtl else "asian" if locales.is_east_asian else ""
        self._meanings: dict[str, _Meaning] = {}
        self._codes: dict[_Meaning, Code] = {}

    def read(self, style: Node) -> None:
        """Note what an automatic style means, and give any style the target's language."""
        text = style.find("text-properties")
        if (
            style.parent
            and style.parent.name == "automatic-styles"
            and style.get("family") == "text"
        ):
            stated = {
                name.partition(":")[2]: value
                for name, value in (text.attributes if text else {}).items()
            }
            meaning = {item for item in stated.items() if not item[0].startswith(_UNSEEN)}
            if parent := style.get("parent-style-name"):
                meaning.add(("style", parent))
            self._meanings[style.get("name")] = frozenset(meaning)
        is_default = style.name == "default-style"
        if text and text.get("language") != "zxx" and (is_default or text.get("language")):
            self._name_language(text)
        # Each kind of script has its own weight, slant and size, which authors seldom set.
        for name in ("font-weight", "font-style", "font-size") if self._script else ():
            if text and (value := text.get(name)):
                set_attribute(self._skeleton, text.start_tag, f"style:{name}-{self._script}", value)
        if self._locales.turns:
            self._turn(style, is_default)

    def of(self, span: Node) -> Code | None:
        """The same code for all spans that look alike, and none for one that changes nothing."""
        name = span.get("style-name") or span.get("class-names")
        meaning = self._meanings.get(name, frozenset({("style", name)})) if name else frozenset()
        if meaning and meaning not in self._codes:
            markup = (span.start_tag,), (span.end_tag,)
            self._codes[meaning] = Code(*markup, _look(dict(meaning)), is_style=True)
        return self._codes.get(meaning)

    def hides(self, span: Node) -> bool:
        return ("display", "none") in self._meanings.get(span.get("style-name"), ())

    def _name_language(self, properties: Node) -> None:
        locales, kind = self._locales, self._script
        for name, value in (("language", locales.language), ("country", locales.region or "none")):
            attribute = f"style:{name}-{kind}" if kind else f"fo:{name}"
            set_attribute(self._skeleton, properties.start_tag, attribute, value)

    def _turn(self, style: Node, is_default: bool) -> None:
        mode = "rl-tb" if self._locales.direction == "rtl" else "lr-tb"
        if style.name == "page-layout-properties":
            set_attribute(self._skeleton, style.start_tag, "style:writing-mode", mode)
        for properties in style.children():
            is_paragraph = properties.name == "paragraph-properties"
            if properties.get("writing-mode")[:2] in ("lr", "rl") or (is_default and is_paragraph):
                set_attribute(self._skeleton, properties.start_tag, "style:writing-mode", mode)
            # LibreOffice reads `start` as left, whatever the direction.
            stated = properties.get("text-align") or (
                "start" if is_default and mode == "rl-tb" else ""
            )
            if is_paragraph and (side := _MIRRORED.get(stated)):
                set_attribute(self._skeleton, properties.start_tag, "fo:text-align", side)
        if (
            is_default
            and style.get("family") == "paragraph"
            and not style.find("paragraph-properties")
        ):
            added = f'<style:paragraph-properties style:writing-mode="{mode}"/>'
            insert_child(self._skeleton, style, added, {"text-properties"})


def _look(stated: dict[str, str]) -> str:
    looks = [
        look for name, look in _LOOKS.items() if stated.get(name, "none") not in ("none", "normal")
    ]
    if not (position := stated.get("text-position", "0")).startswith("0"):
        looks.append("subscript" if position.startswith(("sub", "-")) else "superscript")
    return " ".join(filter(None, [*looks, _NAMED_LOOKS.get(stated.get("style", ""))]))
