"""EPUB 2 and 3: the chapters in reading order, the table of contents, and the book's title."""

from redraft.formats.documents.core.elements import elements
from redraft.formats.documents.core.package import Package, resolve
from redraft.formats.documents.core.xml_patches import escape, set_attribute
from redraft.formats.documents.markup.html import HtmlReader, set_in_lines

_ENCRYPTION = "META-INF/encryption.xml"


class EpubDocument(Package):
    name = "EPUB"
    extensions = (".epub",)
    media_type = "application/epub+zip"

    def _read(self) -> None:
        for root in elements(self.peek("META-INF/container.xml"), {"rootfile"}):
            self._read_book(resolve("", root.get("full-path")))

    def _read_book(self, path: str) -> None:
        book = self.part(path)
        items: dict[str, tuple[str, str]] = {}
        order: list[str] = []
        for node in elements(book, {"title", "description", "language", "item", "spine", "meta"}):
            if node.name == "item":
                items[node.get("id")] = resolve(path, node.get("href")), node.get("media-type")
            elif node.name == "spine":
                order = [item.get("idref") for item in node.children("itemref")]
                name = "page-progression-direction"  # Columns are read from right to left.
                turns = self.locales.turns and node.parent and node.parent.get("version") >= "3"
                if turns or (self.locales.leaves_columns and node.get(name)):
                    set_attribute(book, node.start_tag, name, self.locales.direction)
            elif node.name == "meta":
                if self.locales.leaves_columns and node.get("name") == "primary-writing-mode":
                    mode = "horizontal-" + ("rl" if self.locales.direction == "rtl" else "lr")
                    set_attribute(book, node.start_tag, "content", mode)
            elif node.name != "language":
                book.add_string(node.inner, node.text, escape, note=f"The book's {node.name}")
            elif self.locales.is_source(node.text):
                book.replace(node.inner, self.locales.target)
        locked = self._encrypted()
        for name, media_type in dict.fromkeys(items[id] for id in [*order, *items] if id in items):
            if media_type in ("application/xhtml+xml", "text/html"):
                if name in locked:
                    raise self.file.error("is protected by DRM; ask for a copy that is not")
                chapter = self.part(name)
                HtmlReader(chapter, self.locales).read(chapter.text)
                set_in_lines(chapter, self.locales)
            elif media_type == "text/css" and self.locales.leaves_columns and name not in locked:
                set_in_lines(self.part(name), self.locales)
            elif media_type == "application/x-dtbncx+xml":
                contents = self.part(name)
                contents.is_copy, contents.note = True, "Table of contents"
                for label in elements(contents, {"text"}):
                    contents.add_string(label.inner, label.text, escape)

    def _encrypted(self) -> set[str]:
        """Books without DRM have this list too, for their fonts."""
        found = (
            elements(self.peek(_ENCRYPTION), {"CipherReference"}) if self.has(_ENCRYPTION) else ()
        )
        return {resolve("", node.get("URI")) for node in found}
