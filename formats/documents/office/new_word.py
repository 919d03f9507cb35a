"""What the Word files that Redraft writes from nothing have in common."""

import docx
from docx.document import Document
from docx.oxml.parser import OxmlElement
from docx.text.paragraph import Paragraph


def new_document() -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""  # The library's own.
    return document


def turn(paragraph: Paragraph) -> None:
    """Make it run from right to left. Call it once it has its style, which Word wants first."""
    paragraph.paragraph_format.element.get_or_add_pPr().append(OxmlElement("w:bidi"))
