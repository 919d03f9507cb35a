"""The post-edits and terms that a file stands for, under ids that follow from their content."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain, islice

from redraft.engine.exchange.backup import read_backup
from redraft.engine.exchange.import_terms import Listing, read_term
from redraft.formats.file import File
from redraft.formats.memories.corpus import Bitext, read_bitext
from redraft.formats.memories.jsonl import is_backup
from redraft.formats.plausibility import SAMPLE, are_copies, language_warning
from redraft.formats.reading import ColumnChoice, Reading
from redraft.formats.unit import COPY, Unit
from redraft.language.tags import same_language
from redraft.store.keys import Key, Rights
from redraft.store.records import (
    DEFAULT_WORKSPACE,
    IMPORTED,
    STYLE_GUIDE,
    Context,
    PostEdit,
    Preference,
    Record,
    Term,
    check_name,
)
from redraft.text.errors import InputError

SEGMENT_LIMIT = 20_000  # Characters on either side.
TERM_LIMIT = 500


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """Each None leaves the choice to the file, or else to the model or the default."""

    glossary: bool = False  # Read pairs as terms.
    workspace: str | None = None
    document: str | None = None
    translator: str | None = None
    domain: str | None = None
    source_lang: str | None = None  # Which of a file's regional variants to read.
    target_lang: str | None = None
    source_column: str | None = None  # A heading, or a number from 1.
    target_column: str | None = None
    header: bool | None = None  # Whether a table's first row holds headings.
    overwrite: bool = False  # Replace even what was changed here after the file was written.
    id: str | None = None  # By which to follow, cancel or undo the import.
    sender: Key | None = None  # It may do no more by a file than by a route. None may do all.

    def reading(self) -> Reading:
        choice = ColumnChoice(self.source_column, self.target_column, self.header)
        return Reading("glossary" if self.glossary else "memory", choice)


@dataclass(slots=True)  # A frozen one is slow to pickle.
class Incoming:
    record: Record  # Its `created` is the file's date for it, if there is one.
    derived: dict[str, str] = field(default_factory=dict)
    restored: bool = False  # From a backup, to be stored just as it is.
    exported_id: str = ""  # What it was called in the store that exported it.
    plain_id: str = ""  # Its id without its key and plural form, which earlier releases lost.
    plural: bool = False
    is_unvouched: bool = False  # Its file says that it is approved, which its sender cannot.
    listing: Listing | None = None  # Of a term.


def read_incoming(
    bitext: Bitext, languages: tuple[str, str], options: ImportOptions, reading: Reading
) -> Iterator[Incoming]:
    """`languages` are the model's."""
    file = bitext[0] if isinstance(bitext, tuple) else bitext
    placer = _Placer(options)
    if is_backup(file):
        restored = _restored(file, placer)
        yield from _permitted(restored, options.sender, reading) if options.sender else restored
        return
    wanted = options.source_lang or languages[0], options.target_lang or languages[1]
    if not all(map(same_language, wanted, languages)):
        raise InputError(f"the model is for {' to '.join(languages)}, not {' to '.join(wanted)}")
    repeats: Counter[bytes] = Counter()
    now = datetime.now(UTC)
    for unit in _plausible(read_bitext(bitext, *wanted, reading), file, wanted, reading):
        term = options.glossary or unit.term
        limit = TERM_LIMIT if term else SEGMENT_LIMIT
        if max(map(len, (unit.source, unit.target, *unit.variants, *unit.synonyms))) > limit:
            reading.skipped[f"over {limit:,} characters"] += 1
            continue
        # A date in the future would outrank every correction until then.
        created = unit.changed and min(unit.changed, now)
        with file.at_line(unit.line):
            context = placer.place(unit.workspace, unit.document, unit.translator, unit.domain)
            exported_id = unit.id and check_name(unit.id, "id")
            if term:
                record, listing = read_term(unit, languages, context.workspace, context.domain)
                record = replace(record, created=created)
                yield Incoming(record, exported_id=exported_id, listing=listing)
                continue
            texts = (*languages, unit.source, unit.target)
            content = (*texts, context.document, context.translator, context.domain)
            id = plain_id = _content_id(content, repeats)
            if string := tuple(filter(None, (unit.msgctxt, unit.plural_form))):
                id = _content_id((*content, *string), repeats)
                context = replace(context, msgctxt=unit.msgctxt, plural_form=unit.plural_form)
            postedit = PostEdit(id, *texts, context, created=created, origin=unit.origin)
        yield Incoming(postedit, exported_id=exported_id, plain_id=plain_id, plural=unit.plural)


def _plausible(
    units: Iterator[Unit], file: File, languages: tuple[str, str], reading: Reading
) -> Iterator[Unit]:
    """Without the copies, if the file is full of them. Warns of targets in another language."""
    head = list(islice(units, SAMPLE))
    pairs = [(unit.source, unit.target) for unit in head if not unit.id]  # Ours are as they were.
    if warning := language_warning(pairs, languages[1]):
        reading.warnings.append(str(file.error(warning)))
    is_memory = reading.purpose == "memory" and not same_language(*languages)
    copies = is_memory and are_copies(pairs)
    for unit in chain(head, units):
        if copies and not unit.term and unit.source.strip() == unit.target.strip():
            reading.skipped[COPY] += not unit.plural
        else:
            yield unit


class _Placer:
    """Lays the options over the workspace and the scopes that a file names."""

    def __init__(self, options: ImportOptions) -> None:
        names = "workspace", "document", "translator", "domain"
        given = {name: getattr(options, name) for name in names}
        self._given = {name: value for name, value in given.items() if value is not None}
        self._workspaces: set[str] = set()
        self.place = lru_cache(256)(self._place)

    def _place(self, workspace: str, *scopes: str) -> Context:
        self._workspaces.add(workspace := workspace or DEFAULT_WORKSPACE)
        if "workspace" in self._given and len(self._workspaces) > 1:
            raise InputError(
                f"the workspaces {' and '.join(sorted(self._workspaces))} would be mixed; "
                "export one alone, or import without --workspace"
            )
        return replace(Context(workspace, *scopes), **self._given)


def _restored(file: File, placer: _Placer) -> Iterator[Incoming]:
    for line, record, derived in read_backup(file):
        with file.at_line(line):
            if isinstance(record, PostEdit):
                record = replace(record, context=placer.place(*astuple(record.context)))
            else:
                record = replace(record, workspace=placer.place(record.workspace).workspace)
        yield Incoming(record, derived, restored=True)


def _permitted(items: Iterator[Incoming], sender: Key, reading: Reading) -> Iterator[Incoming]:
    """A manager restores a backup as it is. Others bring no style guide and no one's approval."""
    is_manager = sender.rights.include(Rights.ADMIN)
    for item in items:
        record = item.record
        if limit := _exceeded(record):
            reading.skipped[f"over {limit:,} characters"] += 1
        elif is_manager:
            yield item
        elif isinstance(record, Preference) and record.name == STYLE_GUIDE:
            reading.skipped["only a manager may set a style guide"] += 1
        elif isinstance(record, PostEdit) and record.reviewer is not None:
            is_own = sender.rights.include(Rights.REVIEW) and record.reviewer == sender.name
            unapproved = replace(record, reviewer=None, overruled=None)
            yield item if is_own else replace(item, record=unapproved, is_unvouched=True)
        else:
            yield item


def _exceeded(record: Record) -> int | None:
    """The limit on its texts that a record is over, if any."""
    if isinstance(record, Preference):
        return None
    limit, others = (
        (TERM_LIMIT, record.variants + record.synonyms)
        if isinstance(record, Term)
        else (SEGMENT_LIMIT, ())
    )
    return limit if max(map(len, (record.source, record.target, *others))) > limit else None


def _content_id(content: tuple[str, ...], repeats: Counter[bytes]) -> str:
    """A pair that a file repeats is learned each time, since how often and how late both count."""
    digest = hashlib.sha256(json.dumps(content).encode()).digest()[:12]
    repeats[digest] += 1
    return f"{IMPORTED}{digest.hex()}-{repeats[digest]}"
