"""A PDF's paragraphs, written as a Word file."""

import io
import zipfile
from collections import Counter
from collections.abc import Sequence

from redraft.formats.documents.office.new_word import new_document, turn
from redraft.formats.documents.pdf.flow import Paragraph, paragraphs_of, runs_leftward
from redraft.formats.documents.pdf.lines import UNKNOWN, Page, read_pages
from redraft.formats.file import File
from redraft.formats.limits import counted, reached

_CAPTION = 100  # Letters. A scanned page may bear a stamp or a number that is real text.
_HEADING = 1.12  # Times the size of the body's text.


def as_word(file: File) -> bytes:
    """The archive's comment says what could not be read, if anything."""
    pages, lines = [], 0
    for page in read_pages(file):
        pages.append(page)
        reached((lines := lines + len(page.lines)) // 10 + 1, file.name)
    warning = _check(file, pages)
    written = _write(list(counted(paragraphs_of(pages), file.name)))
    with zipfile.ZipFile(written, "a") as archive:
        archive.comment = warning.encode()
    return written.getvalue()


def _check(file: File, pages: Sequence[Page]) -> str:
    texts = ["".join(line.text for line in page.lines) for page in pages]
    scans = [n + 1 for n, page in enumerate(pages) if page.is_picture and len(texts[n]) < _CAPTION]
    letters, unknown = sum(map(len, texts)), sum(text.count(UNKNOWN) for text in texts)
    advice = "run text recognition (OCR) on it, or ask for the document that it was made from"
    if not pages:
        raise file.error("is a damaged PDF file: it has no pages")
    if len(scans) == len(pages) or not letters:
        raise file.error(f"is a scan, or has no text but in pictures; {advice}")
    if unknown > letters / 10:
        raise file.error(f"has fonts that do not say which letters they show; {advice}")
    listed = ", ".join(map(str, scans[:20])) + ", …" * (len(scans) > 20)
    remarks = [
        scans and f"these pages are scans or pictures, whose text is not read: {listed}",
        unknown and f"letters that could not be read are shown as {UNKNOWN}: {unknown:,}",
    ]
    return "; ".join(it for it in remarks if isinstance(it, str))


def _write(paragraphs: Sequence[Paragraph]) -> io.BytesIO:
    sizes = Counter[int]()
    for runs, size in paragraphs:
        sizes[round(size)] += sum(len(text) for text, _ in runs)
    body = max(sizes, key=sizes.__getitem__, default=0)
    headings = sorted((size for size in sizes if size > _HEADING * body), reverse=True)
    document = new_document()
    end = document.add_paragraph()  # Adding before a paragraph takes no search for the body's end.
    for runs, size in paragraphs:
        paragraph = end.insert_paragraph_before()
        if round(size) in headings:
            paragraph.style = f"Heading {min(headings.index(round(size)) + 1, 4)}"
        if runs_leftward("".join(text for text, _ in runs)):
            turn(paragraph)
        for text, style in runs:
            font = paragraph.add_run(text).font
            font.bold, font.italic, font.superscript = (flag or None for flag in style)
    document.save(written := io.BytesIO())
    return written
