"""The finished strings of an app's catalogue that holds both languages, as Qt's and Xcode's do."""

from collections import Counter
from collections.abc import Iterator

from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.unit import EMPTY_SIDE, UNCONFIRMED, Unit

CATALOGS = (".ts", ".xcstrings")


def read_catalog(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    from redraft.formats.documents.opening import format_of  # Slow to load.

    for it in format_of(file)(file, languages.source, languages.target).segments:
        if it.target and it.confirmed:
            yield Unit(it.source, it.target, msgctxt=it.key, plural_form=it.plural_form)
        else:
            skipped[UNCONFIRMED if it.target else EMPTY_SIDE] += 1
