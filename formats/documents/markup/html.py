"""HTML and XHTML. The text between two block tags is a unit, however loosely it is tagged."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import webencodings

from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.looks import LOOKS
from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import BREAK, MARK, Code, Run, Span, Tag, nest, spelled
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape, quote, set_attribute, value_span
from redraft.formats.documents.markup import html_elements as elements
from redraft.formats.documents.markup.html_tokens import Token, tokenize, without_readings
from redraft.formats.documents.markup.markdown_templates import TEMPLATE
from redraft.formats.file import File

_CHARSET = re.compile(
    rb"""(?i)<(?:meta\s[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\s*["']?([\w.:-]+)"""
)
_SPACES = re.compile(r"[ \t\r\n]+")
_COLUMNS = re.compile(r"(writing-mode\s*:\s*)(?:vertical-(?:rl|lr)|tb-rl)", re.IGNORECASE)
_SPELLED = re.compile(r"([ \t\r\n\f]{2,}|[\t\r\n\f]|&#?\w{1,32};?)")


class HtmlDocument(TextDocument):
    name = "HTML"
    extensions = (".html", ".htm", ".xhtml")
    media_type = "text/html"

    @classmethod
    def _declared_encoding(cls, file: File) -> str | None:
        found = _CHARSET.search(file.read(), 0, 8192)
        encoding = found and webencodings.lookup(found[1].decode())
        return encoding.codec_info.name if encoding and "utf" not in encoding.name else None

    def _read(self, skeleton: Skeleton) -> None:
        if self.file.encoding and skeleton.original.codec == "utf-8":
            # Otherwise a browser would take it for the code page that it was in.
            skeleton.original = skeleton.original._replace(mark="\ufeff")
        HtmlReader(skeleton, self.locales).read(skeleton.text)
        set_in_lines(skeleton, self.locales)


def set_in_lines(styled: Skeleton, locales: Locales) -> None:
    """Change the styles that set text in columns, if the target is not written so."""
    if locales.leaves_columns:
        styled.last_steps.append(lambda text: _COLUMNS.sub(r"\1horizontal-tb", text))


class _Open(NamedTuple):
    name: str
    translated: bool  # Its content.
    hidden: bool  # It lies within an inline element that is kept whole.


class HtmlReader:
    def __init__(
        self, skeleton: Skeleton, locales: Locales, *, has_templates: bool = False
    ) -> None:
        self._skeleton, self._locales = skeleton, locales
        self._has_templates = has_templates
        self._stack = [_Open("", translated=True, hidden=False)]
        self._opened: Counter[str] = Counter()
        self._attributes: list[tuple[Span, str, str]] = []
        self._entities: dict[int, str] = {}  # How the page spells characters such as `&nbsp;`.

    def read(self, text: str, offset: int = 0) -> None:
        """Add the units of `text`, which starts at `offset` in the file."""
        items: list[Run | Tag] = []
        start, opener = offset, None
        for token in without_readings(tokenize(text, offset), self._skeleton):
            if token.kind == "ruby" and self.is_translating:
                # The readings belong to the source's characters, and go with them.
                base = token.attributes["base"]
                items.append(spelled(base, token.span))
            elif token.kind == "text" and self.is_translating:
                items += self._text(text[token.start - offset : token.end - offset], token.start)
            elif item := self.code(token):
                items.append(item)
            else:
                self._add(Span(start, token.start), items, opener)
                items, start = [], token.end
                opener = token if token.name == "option" and self._opened["select"] else None
        self._add(Span(start, offset + len(text)), items, opener)

    @property
    def is_translating(self) -> bool:
        return self._stack[-1].translated and not self._stack[-1].hidden

    def code(self, token: Token) -> Run | Tag | None:
        """What a token is within a sentence, or None if it parts two units."""
        before = self._stack[-1]
        if token.kind in ("start", "empty"):
            self._enter(token)
        elif token.kind == "end":
            while self._opened[token.name] and self._leave() != token.name:
                pass
        after, name, markup = self._stack[-1], token.name, (token.span,)
        if before.hidden or after.hidden:
            if name and name not in elements.INLINE and not (before.hidden and after.hidden):
                return None
            shown = html.unescape(self._skeleton[token.span]) if token.kind == "text" else ""
            is_icon = name == "svg" or self._opened["svg"]
            return Run(Code(markup, reads=MARK) if is_icon else Code(markup, look=shown))
        if not (before.translated and after.translated) or (name and name not in elements.INLINE):
            return None
        if name == "br":
            return Run(Code(markup, look="↵", reads=BREAK))
        if token.attributes.get("type") in ("checkbox", "radio"):  # Each starts a choice.
            return Run(Code(markup, look=name, reads=BREAK))
        if name in elements.VOID or token.kind in ("empty", "other"):
            return Run(Code(markup, look="image" if name == "img" else name, reads=MARK))
        is_style = name != "a" and not token.attributes.keys() & {"id", "title", "for"}
        code = Code(markup, look=LOOKS.get(name, ""), is_style=is_style)
        return Tag(name, token.kind == "start", code)

    def add_attributes(self) -> None:
        """Add those met so far. They come after their paragraph, so as not to interrupt it."""
        for span, name, value in self._attributes:
            text = _SPACES.sub(" ", value)
            self._skeleton.add_string(span, text, quote, note=f"The attribute {name}")
        self._attributes.clear()

    def _enter(self, token: Token) -> None:
        while token.name in elements.ENDED_BY.get(self._stack[-1].name, ()):
            self._leave()
        parent = self._stack[-1]
        translated = elements.is_translated(token, parent.translated)
        if translated:
            self._name_language(token)
            for name in elements.shown_attributes(token):
                if span := value_span(self._skeleton, token.span, name):
                    self._attributes.append((span, name, token.attributes[name]))
        if token.kind == "start" and token.name not in elements.VOID:
            if token.attributes.get("translate") != "yes":
                translated &= token.name not in elements.UNTRANSLATED
            if token.name in elements.SVG_TEXT and self._opened["svg"]:
                translated = True
            starts_hiding = self.is_translating and token.name in elements.INLINE
            hidden = not translated and (parent.hidden or starts_hiding)
            self._stack.append(_Open(token.name, translated, hidden))
            self._opened[token.name] += 1

    def _leave(self) -> str:
        name = self._stack.pop().name
        self._opened[name] -= 1
        return name

    def _name_language(self, token: Token) -> None:
        is_root = token.name == "html"
        for name in ("lang", "xml:lang"):
            if name in token.attributes and (
                is_root or self._locales.is_source(token.attributes[name])
            ):
                set_attribute(self._skeleton, token.span, name, self._locales.target)
        if self._locales.turns and (
            is_root or (token.name == "body" and "dir" in token.attributes)
        ):
            set_attribute(self._skeleton, token.span, "dir", self._locales.direction)

    def _text(self, raw: str, offset: int) -> Iterator[Run]:
        done = 0
        for tag in TEMPLATE.finditer(raw) if self._has_templates else ():
            yield from self._words(raw[done : tag.start()], offset + done)
            yield Run(Code((Span(offset + tag.start(), offset + tag.end()),), look=tag[0]))
            done = tag.end()
        yield from self._words(raw[done:], offset + done)

    def _words(self, raw: str, offset: int) -> Iterator[Run]:
        for index, part in enumerate(_SPELLED.split(raw)):
            if index % 2:
                text = " " if part.isspace() else html.unescape(part)
                if len(text) == 1 and not text.isascii() and part.endswith(";"):
                    self._entities[ord(text)] = part
                yield spelled(text or " ", Span(offset, offset + len(part)))
            elif part:
                yield Run(part)
            offset += len(part)

    def _add(self, span: Span, items: list[Run | Tag], option: Token | None) -> None:
        """`option` is the tag before the text, if that is a choice in a form."""
        if items:
            unit = self._skeleton.add(
                span, nest(items), lambda runs: self._skeleton.join(runs, self._escape)
            )
            if option and option.kind == "start" and "value" not in option.attributes:
                # A choice with no value submits its text, and the server knows only the source's.
                value = f" value={quote(_SPACES.sub(' ', unit.plain).strip(' '))}"
                self._skeleton.insert(option.end - 1, lambda: value if unit.translation else None)
        self.add_attributes()

    def _escape(self, text: str) -> str:
        return escape(re.sub(r"[\r\n]+", " ", text)).translate(self._entities)
