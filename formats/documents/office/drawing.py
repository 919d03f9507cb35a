"""The paragraphs of DrawingML: on slides, in charts and diagrams, and in the shapes of a sheet."""

from redraft.formats.documents.core.elements import Node
from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import BREAK, Code, Run, Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape, quote, set_attribute
from redraft.formats.documents.office.styled_runs import Styles

_STALE = ("lang", "err", "dirty")  # What the spelling checker noted of the source.
_MIRRORED = {"l": "r", "r": "l"}


class DrawingParagraphs:
    def __init__(self, skeleton: Skeleton, locales: Locales, prefix: str) -> None:
        self._skeleton, self._locales, self._prefix = skeleton, locales, prefix
        self._styles = Styles(skeleton, self._run_properties, self._spell)

    def add(self, paragraph: Node) -> None:
        content = [
            child for child in paragraph.children() if child.name not in ("pPr", "endParaRPr")
        ]
        if not content:
            return
        runs = []
        for child in content:
            if child.name == "r":
                if text := "".join(part.text for part in child.children("t")):
                    runs.append(Run(text, (self._styles.of(child.find("rPr")),)))
            elif child.name == "br":
                style = runs[-1].pairs if runs else ()
                runs.append(Run(Code((child.span,), look="↵", reads=BREAK), style))
            else:
                runs.append(
                    Run(Code((child.span,), look=child.text if child.name == "fld" else "equation"))
                )
        self._styles.add(Span(content[0].start, content[-1].end), runs)
        if self._locales.turns:
            self._turn(paragraph)

    def mirror(self, properties: Node) -> None:
        """DrawingML aligns to the left or the right, and not to the start or the end of a line."""
        if self._locales.turns and (side := _MIRRORED.get(properties.get("algn"))):
            set_attribute(self._skeleton, properties.start_tag, "algn", side)

    def _turn(self, paragraph: Node) -> None:
        flag = str(int(self._locales.direction == "rtl"))
        if properties := paragraph.find("pPr"):
            set_attribute(self._skeleton, properties.start_tag, "rtl", flag)
            self.mirror(properties)
        else:
            self._skeleton.insert(paragraph.inner_start, f'<{self._prefix}pPr rtl="{flag}"/>')

    def _run_properties(self, properties: Node | None) -> str:
        old = properties.attributes if properties else {}
        kept = "".join(
            f" {name}={quote(value)}" for name, value in old.items() if name not in _STALE
        )
        inner = self._skeleton[properties.inner] if properties else ""
        a = self._prefix
        return f"<{a}rPr lang={quote(self._locales.regional)}{kept}>{inner}</{a}rPr>"

    def _spell(self, properties: str, text: str) -> str:
        a = self._prefix
        runs = (
            f"<{a}r>{properties}<{a}t>{escape(line)}</{a}t></{a}r>" for line in text.split("\n")
        )
        return f"<{a}br/>".join(runs)
