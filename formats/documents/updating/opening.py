"""Opening a source file and its translation as the kind of catalog that their format needs."""

from collections.abc import Sequence

from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.markup.markdown import MarkdownDocument
from redraft.formats.documents.opening import format_of
from redraft.formats.documents.updating.bilingual import BilingualCatalog
from redraft.formats.documents.updating.catalog import Catalog
from redraft.formats.documents.updating.keyed import KeyedCatalog
from redraft.formats.documents.updating.prose import ProseCatalog
from redraft.formats.documents.updating.records import Record
from redraft.formats.documents.updating.syntaxes import OUTLINES
from redraft.formats.documents.updating.templates import BILINGUAL
from redraft.formats.file import File


def open_catalog(
    source: File, target: File, languages: tuple[str, str], records: Sequence[Record]
) -> Catalog:
    """A `target` that does not exist yet is an empty file."""
    format, found = format_of(source), target if target.read().strip() else None
    bilingual = BILINGUAL.get(format.name)
    is_shared = bool(bilingual and not bilingual.template)
    if is_shared != (source.name == target.name):
        advice = (
            "holds all languages, so name it as its own translation"
            if is_shared
            else "cannot be its own translation: put {lang} in that file's name"
        )
        raise source.error(advice)
    if bilingual:
        return BilingualCatalog(format, source, found, target.name, languages, records)
    if issubclass(format, MarkdownDocument):
        return ProseCatalog(format(source, *languages), found, target.name, records)
    if issubclass(format, TextDocument) and format.name in OUTLINES:
        return KeyedCatalog(format(source, *languages), found, target.name, records)
    raise source.error("is not an app's strings, PO, XLIFF or Markdown: use `redraft translate`")
