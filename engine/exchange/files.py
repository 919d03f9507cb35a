"""Translating a whole file."""

import itertools
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import regex

from redraft.engine.engine import Engine
from redraft.engine.exchange.triage import Triage
from redraft.engine.translate.llm_prompt import BEFORE
from redraft.engine.translate.translation import Translation
from redraft.formats.documents.opening import open_document
from redraft.formats.documents.plain import PlainDocument, on_one_line
from redraft.formats.documents.segment import Edit
from redraft.formats.file import File
from redraft.formats.plausibility import language_warning
from redraft.memory.glossary import Glossary
from redraft.store.records import Context
from redraft.text.errors import InputError
from redraft.text.tokens.tokenizer import Kind, tokenize

_LETTERS = regex.compile(r"\p{L}+")
_MANY = 0.2  # Of the segments.


@dataclass(frozen=True, slots=True)
class TranslatedFile:
    data: bytes
    media_type: str
    translated: int  # Segments filled in.
    kept: int  # Segments that had a target already.
    warning: str | None = None  # Of what is odd about those, of what was left, and of failures.


def translate_file(
    engine: Engine,
    data: bytes,
    name: str,
    context: Context,
    progress: Callable[[int, int], None] = lambda done, total: None,
    encoding: str | None = None,
    triage: Triage | None = None,
    *,
    address: str | None = None,
    glossary: Glossary | None = None,
) -> TranslatedFile:
    """Translate the segments that have no target yet, and plain text line for line.

    A source that the file repeats is translated once. `progress` counts segments, and `triage`
    is shown each translation.
    """
    document = open_document(data, name, *engine.model.languages, encoding)
    if isinstance(document, PlainDocument):
        document.cut_into_lines()
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index, segment in enumerate(document.segments):
        if not segment.target:
            places[segment.source].append(index)
    total = sum(map(len, places.values()))
    edits: dict[int, Edit] = {}
    warnings: Counter[str] = Counter()
    left = done = 0

    def translate_places(indexes: list[int]) -> dict[int, Translation]:
        first, segments = indexes[0], document.segments
        contexts = {
            n: replace(context, msgctxt=segments[n].key, plural_form=segments[n].plural_form)
            for n in indexes
        }
        before = [it.source for it in segments[max(first - BEFORE, 0) : first]]
        translate = partial(
            engine.translate,
            segments[first].source,
            before=before,
            address=address,
            glossary=glossary,
            will_learn=False,
        )
        try:
            return _translate_repeats(translate, contexts)
        except InputError as error:
            raise InputError(f"{name}, segment {first + 1}: {error}") from None

    def finished(indexes: list[int]) -> None:
        nonlocal done
        progress(done := done + len(indexes), total)

    progress(0, total)
    with engine.side_by_side(translate_places, places.values(), finished) as results:
        for source, translations in zip(places, results, strict=True):
            for index, translation in translations.items():
                edits[index] = Edit(translation.text)
                warnings.update(translation.warnings)
                if triage:
                    triage.add(index + 1, source, translation)
                left += is_left(source, translation, engine)
    kept = len(document.segments) - len(edits)
    pairs = [(segment.source, segment.target) for segment in document.segments if segment.target]
    odd = language_warning(pairs, engine.model.target_lang)
    remarks = (
        document.warning,
        odd,
        left_warning(left, len(edits)),
        *map(_counted, warnings.most_common(3)),
    )
    warning = "; ".join(filter(None, remarks)) or None
    return TranslatedFile(document.write(edits), document.media_type, len(edits), kept, warning)


def _translate_repeats(
    translate: Callable[[Context], Translation], contexts: dict[int, Context]
) -> dict[int, Translation]:
    """By index. Strings of one source differ only if each was confirmed for its key and form."""
    found: dict[Context, Translation] = {}
    for context in dict.fromkeys(contexts.values()):
        found[context] = translation = translate(context)
        if translation.exact_match is None:
            return dict.fromkeys(contexts, translation)
    return {index: found[context] for index, context in contexts.items()}


def is_left(source: str, translation: Translation, engine: Engine) -> bool:
    """Whether its words have only been passed through."""
    ours, theirs = ("".join(_LETTERS.findall(it)).casefold() for it in (source, translation.text))
    if ours != theirs or translation.exact_match is not None:
        return False
    return any(token.kind is Kind.WORD for token in tokenize(source, engine.model.source_lang))


def left_warning(count: int, total: int) -> str | None:
    """A few names and codes stay as they are in any file."""
    if not count or count < _MANY * total:
        return None
    return (
        f"{count:,} of {total:,} segments were left untranslated, "
        "as no model or memory of this language pair has their words"
    )


def _counted(entry: tuple[str, int]) -> str:
    warning, count = entry
    return f"in {count:,} segment{'s' * (count > 1)}, {warning[0].lower()}{warning[1:].rstrip('.')}"


class _Line(NamedTuple):
    number: int
    text: str
    ending: bytes
    before: tuple[str, ...]


def translate_lines(
    engine: Engine,
    chunks: Iterable[bytes],
    name: str,
    context: Context,
    warn: Callable[[str], None],
    encoding: str | None = None,
    triage: Triage | None = None,
) -> Generator[bytes, None, None]:
    """One line of UTF-8 for each line. Close it if you leave it early.

    Each chunk holds whole lines, and is answered before the next is read.
    """
    left = total = 0

    def translate(line: _Line) -> Translation:
        try:
            return engine.translate(line.text, context, before=line.before, will_learn=False)
        except InputError as error:
            raise InputError(f"{name}, line {line.number}: {error}") from None

    for lines in _read_lines(chunks, name, encoding):
        with engine.side_by_side(translate, lines) as translations:
            for line, translation in zip(lines, translations, strict=True):
                if triage:
                    triage.add(line.number, line.text, translation)
                left += is_left(line.text, translation, engine)
                total += bool(line.text.strip())
                for warning in translation.warnings:
                    warn(f"{name}, line {line.number}: {warning}")
                yield on_one_line(translation.text).encode() + (line.ending or b"\n")
    if remark := left_warning(left, total):
        warn(f"{name}: {remark}.")


def _read_lines(chunks: Iterable[bytes], name: str, encoding: str | None) -> Iterator[list[_Line]]:
    """Those of each chunk. The ones before a line that cannot be read are still given."""
    before: deque[str] = deque(maxlen=BEFORE)
    numbers = itertools.count(1)
    for chunk in chunks:
        lines: list[_Line] = []
        # CR ends a line too.
        for data, number in zip(chunk.splitlines(keepends=True), numbers, strict=False):
            try:
                text = File(name, data, encoding).text(first_line=number).text.rstrip("\r\n")
            except InputError:
                yield lines
                raise
            lines.append(_Line(number, text, data[len(data.rstrip(b"\r\n")) :], tuple(before)))
            before.append(text)
        yield lines
