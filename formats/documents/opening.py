"""The formats that can be translated, and opening a file as the one that its name says."""

from pathlib import PurePath

from redraft.formats.detection import detect_format
from redraft.formats.documents.agency.bundle import MemoQDocument
from redraft.formats.documents.agency.trados import TradosDocument
from redraft.formats.documents.markup.epub import EpubDocument
from redraft.formats.documents.markup.html import HtmlDocument
from redraft.formats.documents.markup.markdown import MarkdownDocument, MdxDocument
from redraft.formats.documents.markup.substation import SubStationDocument
from redraft.formats.documents.markup.subtitles import SubRipDocument, WebVttDocument
from redraft.formats.documents.office import ooxml, opendocument
from redraft.formats.documents.pdf.document import PdfDocument
from redraft.formats.documents.plain import PlainDocument
from redraft.formats.documents.po import PoDocument
from redraft.formats.documents.segment import Document
from redraft.formats.documents.strings.android import AndroidDocument
from redraft.formats.documents.strings.apple import AppleStringsDocument
from redraft.formats.documents.strings.fluent import FluentDocument
from redraft.formats.documents.strings.json import JsonDocument
from redraft.formats.documents.strings.properties import PropertiesDocument
from redraft.formats.documents.strings.qt import QtDocument
from redraft.formats.documents.strings.resx import ResxDocument
from redraft.formats.documents.strings.stringsdict import StringsDictDocument
from redraft.formats.documents.strings.xcstrings import StringCatalogDocument
from redraft.formats.documents.strings.yaml import YamlDocument
from redraft.formats.documents.xliff import XliffDocument
from redraft.formats.file import File
from redraft.formats.xml import local_name, root_of

_CLASSES: list[type[Document]] = [
    ooxml.WordDocument,
    ooxml.PowerPointDocument,
    ooxml.ExcelDocument,
    opendocument.OpenTextDocument,
    opendocument.OpenPresentationDocument,
    opendocument.OpenSpreadsheetDocument,
    HtmlDocument,
    MarkdownDocument,
    MdxDocument,
    EpubDocument,
    SubRipDocument,
    WebVttDocument,
    SubStationDocument,
    JsonDocument,
    YamlDocument,
    AndroidDocument,
    AppleStringsDocument,
    StringsDictDocument,
    StringCatalogDocument,
    PropertiesDocument,
    ResxDocument,
    QtDocument,
    FluentDocument,
    PdfDocument,
    XliffDocument,
    TradosDocument,
    MemoQDocument,
    PoDocument,
    PlainDocument,
]
FORMATS = {format.name: format for format in _CLASSES}
EXTENSIONS = {extension: format for format in _CLASSES for extension in format.extensions}

_TRANSLATED_AS = {".pdf": ".docx", ".sdlppx": ".sdlrpx"}


def translated_name(name: str) -> str:
    """What a file's translation is called: it is not packed, and may be of another kind."""
    name = name.removesuffix(".gz")
    suffix = PurePath(name).suffix
    return name.removesuffix(suffix) + _TRANSLATED_AS.get(suffix.lower(), suffix)


def format_of(file: File) -> type[Document]:
    """A file with an unknown extension is plain text."""
    if file.suffix == ".xml":
        root = local_name(root_of(file))
        if root not in ("resources", "xliff", "tmx", "tbx", "martif", "mtf"):
            raise file.error(f"is neither Android strings nor XLIFF: it starts with <{root}>")
        if root == "resources":
            return AndroidDocument
    elif (format := EXTENSIONS.get(file.suffix)) and format is not XliffDocument:
        return format
    match detect_format(file):
        case "XLIFF":
            return XliffDocument
        case "text":
            return PlainDocument
        case other:
            raise file.error(f"{other} files can be imported but not translated")


def open_document(
    data: bytes, name: str, source_lang: str, target_lang: str, encoding: str | None = None
) -> Document:
    file = File(name, data, encoding)
    return format_of(file)(file, source_lang, target_lang)
