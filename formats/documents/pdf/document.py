"""A PDF, which is opened and delivered as the Word file that holds its text."""

import gzip

from redraft.formats.archive import Archive
from redraft.formats.documents.office.ooxml import WordDocument
from redraft.formats.file import File


class PdfDocument(WordDocument):
    name = "PDF"
    extensions = (".pdf",)

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        word = File(file.name, self.readable(file))
        super().__init__(word, source_lang, target_lang)
        self.warning = self.warning_in(word)

    @classmethod
    def readable(cls, file: File) -> bytes:
        """A project keeps the Word file, so that no later release finds other paragraphs in it."""
        if not (data := file.read()).startswith(b"PK\x03\x04"):
            from redraft.formats.documents.pdf.word import as_word  # Slow to load.

            data = as_word(file)
        return gzip.compress(data, 1) if file.is_packed else data

    @staticmethod
    def warning_in(readable: File) -> str | None:
        return Archive(readable, "Word file").comment or None
