"""A document and its translation as pages to look at."""

from dataclasses import dataclass

from redraft.formats.documents.markup.preview import as_page
from redraft.formats.documents.opening import FORMATS
from redraft.formats.file import File
from redraft.projects.actor import OpenDocument
from redraft.projects.documents.delivery import translated_file


@dataclass
class Pages:
    source: str
    target: str


def pages(opened: OpenDocument) -> Pages:
    """Of HTML or Markdown. The translation is what a download would hold."""
    document, source = opened.document, as_page(opened.file(), opened.document.source_lang)
    file = File(document.name.removesuffix(".gz"), translated_file(opened)[0])
    translation = FORMATS[document.format](file, *opened.languages)
    return Pages(source, as_page(translation, document.target_lang))
