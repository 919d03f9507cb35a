"""The language and direction of Word's text. Word insists on the order of the properties."""

import re

from redraft.formats.documents.core.elements import Node
from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import insert_child, quote

_AFTER_LANGUAGE = {"eastAsianLayout", "specVanish", "oMath", "rPrChange"}
_AFTER_RTL = _AFTER_LANGUAGE | {"cs", "em"}
_AFTER_BIDI = {
    *("adjustRightInd", "snapToGrid", "spacing", "ind", "contextualSpacing", "mirrorIndents"),
    *("suppressOverlap", "jc", "textDirection", "textAlignment", "textboxTightWrap", "outlineLvl"),
    *("divId", "cnfStyle", "rPr", "sectPr", "pPrChange"),
}
_AFTER_SECTION_BIDI = {"rtlGutter", "docGrid", "printerSettings", "sectPrChange"}
_BEFORE_BIDI_VISUAL = {"tblStyle", "tblpPr", "tblOverlap"}


class WordLanguage:
    def __init__(self, skeleton: Skeleton, locales: Locales, prefix: str) -> None:
        self._skeleton, self._locales, self._prefix = skeleton, locales, prefix
        self._is_rtl = locales.direction == "rtl"
        # Word keeps one language for each kind of script.
        script = ["bidi"] if self._is_rtl else ["eastAsia"] if locales.is_east_asian else []
        self._attributes = [prefix + name for name in ("val", *script)]

    def rename_all(self, part: str) -> str:
        """Nearly every run states its language, so this is left until the part is written."""
        w = re.escape(self._prefix)

        def rename(language: re.Match[str]) -> str:
            others = re.findall(r"""\s([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')""", language[0])
            stated = dict(others) | dict.fromkeys(self._attributes, quote(self._locales.regional))
            return f"<{self._prefix}lang " + " ".join(map("=".join, stated.items()))

        return re.sub(rf"<{w}lang\s[^<>/]*", rename, part)

    def run_properties(self, properties: Node | None) -> str:
        """Those of a translated run."""
        w, code = self._prefix, quote(self._locales.regional)
        old = properties.children() if properties else []
        names = {child.name for child in old}
        early, late, last = [], [], []
        for child in old:
            markup = self._skeleton[child.span]
            if child.prefix != w or child.name in _AFTER_LANGUAGE:
                last.append(markup)
            elif child.name in _AFTER_RTL:
                late.append(markup)
            elif child.name not in ("lang", "rtl"):
                early.append(markup)
                # Text from right to left takes its weight, slant and size from these twins.
                if (
                    self._is_rtl
                    and child.name in ("b", "i", "sz")
                    and f"{child.name}Cs" not in names
                ):
                    value = f" {w}val={quote(child.get('val'))}" if child.get("val") else ""
                    early.append(f"<{w}{child.name}Cs{value}/>")
        language = f"<{w}lang{''.join(f' {name}={code}' for name in self._attributes)}/>"
        content = "".join([*early, f"<{w}rtl/>" * self._is_rtl, *late, language, *last])
        return f"<{w}rPr>{content}</{w}rPr>"

    def turn_paragraph(self, paragraph: Node) -> None:
        if not self._locales.turns or not paragraph.content:
            return
        if properties := paragraph.find("pPr"):
            self._turn(properties, "bidi", _AFTER_BIDI)
        else:
            w = self._prefix
            self._skeleton.insert(paragraph.inner_start, f"<{w}pPr>{self._flag('bidi')}</{w}pPr>")

    def turn_table(self, properties: Node) -> None:
        if self._locales.turns:
            later = {child.name for child in properties.children()} - _BEFORE_BIDI_VISUAL
            self._turn(properties, "bidiVisual", later)

    def turn_section(self, properties: Node) -> None:
        if self._locales.turns:
            self._turn(properties, "bidi", _AFTER_SECTION_BIDI)

    def _turn(self, properties: Node, name: str, before: set[str]) -> None:
        if old := properties.find(name):
            self._skeleton.replace(old.span, self._flag(name))
        else:
            insert_child(self._skeleton, properties, self._flag(name), before)

    def _flag(self, name: str) -> str:
        w = self._prefix
        return f"<{w}{name}/>" if self._is_rtl else f'<{w}{name} {w}val="0"/>'
