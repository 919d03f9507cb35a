"""The paragraphs of WordprocessingML, wherever they stand: body, tables, notes or text boxes."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from redraft.formats.documents.core.elements import Node
from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import (
    BREAK,
    MARK,
    WORD,
    Code,
    Markup,
    Run,
    Span,
    Tag,
    nest,
    within,
)
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape
from redraft.formats.documents.office.styled_runs import Styles
from redraft.formats.documents.office.word_fields import add_field
from redraft.formats.documents.office.word_language import WordLanguage

_CONTAINERS = {"hyperlink", "ins", "moveTo", "smartTag", "customXml", "sdt", "dir", "bdo"}
_DROPPED = {"proofErr", "lastRenderedPageBreak"}  # Word works these out anew.
_CHARACTERS = {"noBreakHyphen": "\u2011", "softHyphen": "\u00ad"}
_WORDS = {"fldSimple", "oMath", "sym", "object", "pgNum"}
_SHOWN = {"br": "↵", "cr": "↵", "tab": "⇥", "ptab": "⇥", "drawing": "image", "pict": "image"}
_SHOWN |= {"footnoteReference": "footnote", "endnoteReference": "endnote", "oMath": "equation"}
_SHOWN |= {"commentReference": "comment", "del": "deleted"}
_FLOATING = "anchor"
_RANGE = re.compile(r"(bookmark|commentRange|perm|moveToRange|moveFromRange)(Start|End)")
_CHANCE_BOOKMARKS = ("_GoBack", "_Hlk", "OLE_LINK")  # Left by typing and by copying.
_WORDED_FIELD = re.compile(r"\s*(HYPERLINK|TOC|FORMTEXT)\b", re.IGNORECASE)
_VANISH = re.compile(r"""[<:]vanish\b(?![^<>]*["'](?:0|false|off)["'])""")
_STYLE = re.compile(r"""[<:]rStyle\s[^<>"']*["']([^"']*)""")


class _Atom(NamedTuple):
    """A child of a run with that run, or an element that stands between runs."""

    node: Node
    run: Node | None = None

    @property
    def markup(self) -> Markup:
        if self.run is None:
            return (self.node.span,)
        properties = self.run.find("rPr")
        head = Span(self.run.start, properties.end if properties else self.run.inner_start)
        return head, self.node.span, self.run.end_tag


class WordParagraphs:
    def __init__(
        self, skeleton: Skeleton, locales: Locales, prefix: str, hidden: Container[str]
    ) -> None:
        """`hidden` are the ids of the styles that hide their text."""
        self._skeleton, self._prefix, self._hidden = skeleton, prefix, hidden
        self.language = WordLanguage(skeleton, locales, prefix)
        self._styles = Styles(skeleton, self.language.run_properties, self._spell)
        # Such bookmarks move to the end of their paragraph, so that they put no tag in a sentence.
        self._chance_ids: set[str] = set()
        self._set_aside: list[Run] = []
        self._initial: Node | None = None

    def add(self, paragraph: Node) -> None:
        self.language.turn_paragraph(paragraph)
        properties = paragraph.find("pPr")
        initial, self._initial = self._initial, _drop_cap(paragraph)
        if self._initial:
            return
        start = properties.end if properties else paragraph.inner_start
        self._set_aside = []
        runs = self._runs([child for child in paragraph.children() if child.start >= start])
        runs = _with_whole_words(runs) + self._set_aside
        self._styles.add(Span(start, paragraph.inner_end), runs, initial)

    def _runs(self, nodes: Sequence[Node]) -> list[Run]:
        atoms = [atom for node in nodes for atom in _atoms(node) if atom.node.name not in _DROPPED]
        items: list[Run | Tag] = []
        fields, index = _fields(atoms), 0
        while index < len(atoms):
            node, run = atoms[index]
            if run and (node.name == "t" or node.name in _CHARACTERS):
                if self._is_hidden(properties := run.find("rPr")):
                    items.append(Run(Code(atoms[index].markup, look="hidden", reads=MARK)))
                elif text := _CHARACTERS.get(node.name) or node.text.replace("\n", " "):
                    items.append(Run(text, (self._styles.of(properties),)))
                index += 1
            elif index in fields:
                item, index = self._field(atoms, index, *fields[index])
                items.append(item)
            else:
                items += self._items(atoms[index])
                index += 1
        return nest(items)

    def _is_hidden(self, properties: Node | None) -> bool:
        """From its markup, since the content of a run's properties is left unread."""
        markup = self._skeleton[properties.span].partition("rPrChange")[0] if properties else ""
        if "vanish" in markup:
            return hides(markup)
        style = _STYLE.search(markup) if self._hidden else None
        return style is not None and style[1] in self._hidden

    def _field(
        self, atoms: Sequence[_Atom], first: int, separator: int, end: int
    ) -> tuple[Run | Tag, int]:
        """A whole field as a code; or only its start, if its result is prose. And the next atom."""
        code = "".join(a.node.text for a in atoms[first:separator] if a.node.name == "instrText")
        has_prose = separator and (not end or _WORDED_FIELD.match(code))
        stop = (separator if has_prose else end or len(atoms) - 1) + 1
        markup = tuple(part for atom in atoms[first:stop] for part in atom.markup)
        if has_prose:
            return Tag("field", True, Code(markup, look="link" * ("HYPERLINK" in code))), stop
        nodes = [atom.node for atom in atoms[first:stop]]
        if sum(_field_mark(atom) == "begin" for atom in atoms[first:stop]) == 1:
            instruction = "".join(node.text for node in nodes if node.name == "instrText")
            self._skeleton.add_later(partial(add_field, self._skeleton, instruction, nodes))
        result = "".join(node.text for node in nodes if node.name == "t")
        return Run(Code(markup, look=result or "field", reads=WORD if result else MARK)), stop

    def _items(self, atom: _Atom) -> Iterator[Run | Tag]:
        node, name = atom.node, atom.node.name
        style = (self._styles.of(atom.run.find("rPr")),) if atom.run else ()
        is_worded = name == "fldSimple" and _WORDED_FIELD.match(node.get("instr"))
        if (name in _CONTAINERS or is_worded) and (body := node.find("sdtContent") or node).content:
            inner = [child for child in body.children() if not child.name.endswith("Pr")]
            start = inner[0].start if inner else body.inner_end
            ends = (Span(node.start, start),), (Span(body.inner_end, node.end),)
            is_link = name == "hyperlink" or "HYPERLINK" in node.get("instr")
            yield from within(Code(*ends, look="link" * is_link), self._runs(inner))
        elif _field_mark(atom) == "end":
            yield Tag("field", False, Code(atom.markup))
        elif limit := _RANGE.fullmatch(name):
            id = limit[1] + node.get("id")
            if node.get("name").startswith(_CHANCE_BOOKMARKS) or id in self._chance_ids:
                self._chance_ids.add(id)
                self._set_aside.append(Run(Code(atom.markup, reads=MARK)))
            else:
                yield Tag(id, limit[2] == "Start", Code(atom.markup))
        else:
            yield Run(self._code(atom), style)

    def _code(self, atom: _Atom) -> Code:
        node, name = atom.node, atom.node.name
        look = _SHOWN.get(name, node.text if name == "fldSimple" else "")
        if name in ("drawing", "AlternateContent") and any(n.name == "anchor" for n in node.walk()):
            look = _FLOATING
        if name == "fldSimple":
            field = node.get("instr"), [it for it in node.walk() if it.name == "t"]
            self._skeleton.add_later(partial(add_field, self._skeleton, *field))
        for branch in node.children() if name == "AlternateContent" else ():
            for text in branch.children("t"):
                self._skeleton.add_string(text.inner, text.text, escape)
        reads = WORD if name in _WORDS else BREAK if look in ("↵", "⇥") else MARK
        return Code(atom.markup, look=look, reads=reads)

    def _spell(self, properties: str, text: str) -> str:
        w = self._prefix
        elements = {"\n": "br", "\t": "tab"} | {c: name for name, c in _CHARACTERS.items()}
        content = "".join(
            f"<{w}{elements[part]}/>"
            if part in elements
            else f'<{w}t xml:space="preserve">{escape(part)}</{w}t>'
            for part in re.split("([\n\t\u2011\u00ad])", text.replace("\r", ""))
            if part
        )
        return f"<{w}r>{properties}{content}</{w}r>"


def hides(properties: str) -> bool:
    """Whether the markup of a run's or a style's properties hides its text."""
    return bool(_VANISH.search(properties))


def _with_whole_words(runs: list[Run]) -> list[Run]:
    """Word anchors a floating picture wherever it was dropped. From within a word, it moves up."""
    inside = {
        index
        for index, run in enumerate(runs[1:-1], 1)
        if isinstance(run.content, Code)
        and run.content.look == _FLOATING
        and (runs[index - 1].plain[-1] + runs[index + 1].plain[0]).isalpha()
    }
    kept = [run for index, run in enumerate(runs) if index not in inside]
    return [Run(runs[index].content) for index in sorted(inside)] + kept


def _drop_cap(paragraph: Node) -> Node | None:
    """Its one text element, if the paragraph is only the large first letter of the next."""
    frame = (properties := paragraph.find("pPr")) and properties.find("framePr")
    if not frame or frame.get("dropCap") in ("", "none"):
        return None
    texts = [node for node in paragraph.walk() if node.name == "t"]
    return texts[0] if len(texts) == 1 else None


def _atoms(node: Node) -> list[_Atom]:
    if node.name != "r":
        return [_Atom(node)]
    atoms = []
    for child in node.children():
        if child.name == "ruby" and (base := child.find("rubyBase")):
            # A reading aid belongs to the source's characters, and goes with them.
            atoms += [atom for run in base.children() for atom in _atoms(run)]
        elif child.name != "rPr":
            atoms.append(_Atom(child, node))
    return atoms


def _fields(atoms: Sequence[_Atom]) -> dict[int, tuple[int, int]]:
    """By where each begins: its separator and its end, or 0 for one that lies further on."""
    fields: dict[int, tuple[int, int]] = {}
    opened: list[int] = []
    for index, mark in enumerate(map(_field_mark, atoms)):
        if mark == "begin":
            opened.append(index)
            fields[index] = 0, 0
        elif opened and mark == "separate":
            fields[opened[-1]] = fields[opened[-1]][0] or index, 0
        elif opened and mark == "end":
            first = opened.pop()
            fields[first] = fields[first][0], index
    return fields


def _field_mark(atom: _Atom) -> str:
    return atom.node.get("fldCharType") if atom.node.name == "fldChar" else ""
