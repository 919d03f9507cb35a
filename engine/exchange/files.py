"""Translating a whole file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from redraft.engine.engine import Engine
from redraft.formats.documents.opening import open_document
from redraft.formats.documents.plain import PlainDocument, on_one_line
from redraft.formats.documents.segment import Edit
from redraft.formats.plausibility import language_warning
from redraft.store.records import Context
from redraft.text.errors import InputError


@dataclass(frozen=True, slots=True)
class TranslatedFile:
    data: bytes
    media_type: str
    translated: int  # Segments filled in.
    kept: int  # Segments that had a target already.
    warning: str | None = None  # Of what is odd about those.


def translate_file(
    engine: Engine,
    data: bytes,
    name: str,
    context: Context,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> TranslatedFile:
    """Translate the segments that have no target yet, and plain text line for line.

    A source that the file repeats is translated once. `progress` counts segments.
    """
    document = open_document(data, name, *engine.model.languages)
    if isinstance(document, PlainDocument):
        document.cut_into_lines()
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index, segment in enumerate(document.segments):
        if not segment.target:
            places[segment.source].append(index)
    total = sum(map(len, places.values()))
    edits: dict[int, Edit] = {}
    progress(0, total)
    for source, indexes in places.items():
        keys = {index: document.segments[index].key for index in indexes}
        try:
            edits |= _translate_repeats(engine, source, keys, context)
        except InputError as error:
            raise InputError(f"{name}, segment {indexes[0] + 1}: {error}") from None
        progress(len(edits), total)
    kept = len(document.segments) - len(edits)
    pairs = [(segment.source, segment.target) for segment in document.segments if segment.target]
    warning = language_warning(pairs, engine.model.target_lang)
    return TranslatedFile(document.write(edits), document.media_type, len(edits), kept, warning)


def _translate_repeats(
    engine: Engine, source: str, keys: dict[int, str], context: Context
) -> dict[int, Edit]:
    """By index. Strings of one source differ only if each was confirmed under its own key."""
    edits: dict[str, Edit] = {}
    for key in dict.fromkeys(keys.values()):
        translation = engine.translate(source, replace(context, msgctxt=key))
        edits[key] = Edit(translation.text)
        if translation.exact_match is None:
            return dict.fromkeys(keys, edits[key])
    return {index: edits[key] for index, key in keys.items()}


def translate_lines(
    engine: Engine, lines: Iterable[bytes], name: str, context: Context
) -> Iterator[bytes]:
    """One line of UTF-8 for each, as soon as it has been read."""
    each = (line for chunk in lines for line in chunk.splitlines(keepends=True))  # CR ends one too.
    for number, line in enumerate(each, 1):
        try:
            text = line.decode("utf-8-sig").rstrip("\r\n")
            translation = on_one_line(engine.translate(text, context).text)
        except UnicodeDecodeError:
            raise InputError(f"{name}, line {number}: this is not UTF-8 text") from None
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
        yield translation.encode() + (line[len(line.rstrip(b"\r\n")) :] or b"\n")
