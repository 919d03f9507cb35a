"""Qt Linguist's translation sources, which hold a source and a translation for each message."""

import re
from collections.abc import Iterator, Mapping, Sequence

from redraft.formats.documents.core.elements import Node, elements
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import (
    declared_encoding,
    escape,
    set_attribute,
)
from redraft.formats.documents.po_plurals import Plurals
from redraft.formats.documents.segment import Document, Edit, Segment
from redraft.formats.file import File
from redraft.formats.xml import UNWRITABLE
from redraft.language.plurals import qt_rule
from redraft.language.tags import same_language, underscored

_COMMENTS = ("comment", "extracomment", "translatorcomment")
_GONE = ("obsolete", "vanished")


class QtDocument(Document):
    name = "Qt Linguist"
    extensions = (".ts",)
    media_type = "application/xml"

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        self._file, self._target_lang = file, target_lang
        skeleton = self._skeleton()
        if not skeleton.text.strip():
            raise file.error("is empty")
        root = next(elements(skeleton, {"TS"}), None) if "<TS" in skeleton.text else None
        if root is None:
            raise file.error("is not from Qt Linguist; program code and video are not translated")
        self._root = root
        # A file for another language serves as a template: its translations are not ours.
        self._is_ours = same_language(root.get("language") or target_lang, target_lang)
        lang = root.get("language") if self._is_ours else ""
        self._plurals = Plurals.of(qt_rule(lang or target_lang), target_lang)
        self._messages = [(node, self._segments(node)) for node in root.walk() if _is_live(node)]
        self.segments = [segment for _, segments in self._messages for segment in segments]

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        if not edits:
            return self._file.read()
        skeleton = self._skeleton()
        if not (self._is_ours and self._root.get("language")):
            code = underscored(self._target_lang)
            set_attribute(skeleton, self._root.start_tag, "language", code)
        index = 0
        for message, segments in self._messages:
            numbered = dict(enumerate(segments, index))
            index += len(segments)
            if not self._is_ours or not edits.keys().isdisjoint(numbered):
                forms = [edits.get(i, Edit(s.target, s.confirmed)) for i, s in numbered.items()]
                _write_translation(skeleton, message, forms)
        return skeleton.write()

    def _skeleton(self) -> Skeleton:
        return Skeleton(self._file, declared=declared_encoding(self._file.read()))

    def _segments(self, message: Node) -> list[Segment]:
        source, translation = _text(message.find("source")), message.find("translation")
        context = _text(message.parent and message.parent.find("name"))
        notes = [message.get("id") or context, *(_text(message.find(name)) for name in _COMMENTS)]
        # Qt finds a message by its id, or else by its context, source and comment.
        key = message.get("id") or "|".join(filter(None, [context, _text(message.find("comment"))]))
        usages, forms = [""], [translation]
        if message.get("numerus") == "yes":
            usages = [self._plurals.name(form) for form in range(self._plurals.count)]
            forms = [*translation.children("numerusform")] if translation else []
        targets = [_text(form) for form in forms if self._is_ours] + [""] * len(usages)
        finished = bool(translation and not translation.get("type"))
        return [
            Segment(
                source,
                target,
                finished and bool(target),
                "\n".join(filter(None, [*notes, usage])),
                key=key,
            )
            for usage, target in zip(usages, targets, strict=False)
        ]


def _is_live(node: Node) -> bool:
    if node.name != "message" or not _text(node.find("source")).strip():
        return False
    return not any(translation.get("type") in _GONE for translation in node.children("translation"))


def _text(node: Node | None) -> str:
    """Of several variants in length, the first is the full one."""
    return "".join(_pieces(node.find("lengthvariant") or node)) if node else ""


def _pieces(node: Node) -> Iterator[str]:
    for item in node.content:
        if isinstance(item, str):
            yield item
        elif number := re.fullmatch(r"x([0-9a-fA-F]{1,4})|(\d{1,4})", item.get("value")):
            yield chr(int(number[1], 16) if number[1] else int(number[2]))


def _write_translation(skeleton: Skeleton, message: Node, forms: Sequence[Edit]) -> None:
    old = message.find("translation")
    indent = skeleton.indent_at(message.children()[0].start)
    content = _escape(forms[0].text)
    if message.get("numerus") == "yes":
        inner = indent and indent + "    "
        content = (
            "".join(f"{inner}<numerusform>{_escape(f.text)}</numerusform>" for f in forms) + indent
        )
    state = "" if all(form.confirmed and form.text for form in forms) else ' type="unfinished"'
    new = f"<translation{state}>{content}</translation>"
    if old:
        skeleton.replace(old.span, new)
    else:
        last = [
            child
            for child in message.children()
            if child.name in ("source", "oldsource", "oldcomment", *_COMMENTS)
        ][-1]
        skeleton.insert(last.end, indent + new)


def _escape(text: str) -> str:
    parts = enumerate(UNWRITABLE.split(text))
    return "".join(f'<byte value="x{ord(p):x}"/>' if i % 2 else escape(p) for i, p in parts)
