"""Opening a file that is to be translated and written back."""

from redraft.formats.detection import detect_format
from redraft.formats.documents.plain import PlainDocument
from redraft.formats.documents.po import PoDocument
from redraft.formats.documents.segment import Document
from redraft.formats.documents.xliff import XliffDocument
from redraft.formats.file import File


def open_document(
    data: bytes, name: str, source_lang: str, target_lang: str, *, by_sentence: bool = True
) -> Document:
    """XLIFF, PO or plain text, by the file's name. Plain text is cut into sentences or lines."""
    file = File(name, data)
    match detect_format(file):
        case "XLIFF":
            return XliffDocument(file, source_lang, target_lang)
        case "PO":
            return PoDocument(file, source_lang, target_lang)
        case "text":
            return PlainDocument(file, source_lang, by_sentence=by_sentence)
        case other:
            raise file.error(
                f"{other} files can be imported but not translated; give XLIFF, PO or plain text"
            )
