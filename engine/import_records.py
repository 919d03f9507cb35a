"""The post-edits and terms that a file stands for, under ids that follow from their content."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field, fields, replace

from redraft.engine.backup import read_backup
from redraft.formats.corpus import Bitext, read_bitext
from redraft.formats.file import File
from redraft.formats.jsonl import is_backup
from redraft.formats.languages import same_language
from redraft.formats.unit import Unit
from redraft.store.records import DEFAULT_WORKSPACE, Context, PostEdit, Term, check_name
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


@dataclass(frozen=True, slots=True)
class Incoming:
    record: PostEdit | Term
    derived: dict[str, str] = field(default_factory=dict)
    restored: bool = False  # From a backup, to be stored just as it is.
    exported_id: str = ""  # What the post-edit was called in the store that exported it.
    plural: bool = False


def read_incoming(
    bitext: Bitext, languages: tuple[str, str], options: ImportOptions, skipped: Counter[str]
) -> Iterator[Incoming]:
    """`languages` are the model's."""
    file = bitext[0] if isinstance(bitext, tuple) else bitext
    if file.suffix in (".jsonl", ".ndjson") and is_backup(file):
        items = _restored(file)
    else:
        items = _learned(file, bitext, languages, options, skipped)
    origins = set()
    for line, item in items:
        origins.add(item.record.workspace)
        if options.workspace and len(origins) > 1:
            cause = f"holds the workspaces {' and '.join(sorted(origins))}, which must not be mixed"
            raise file.error(f"{cause}; export one alone, or import with no workspace named", line)
        yield replace(item, record=_placed(item.record, options))


def _restored(file: File) -> Iterator[tuple[int, Incoming]]:
    for line, record, derived in read_backup(file):
        yield line, Incoming(record, derived, restored=True)


def _learned(
    file: File,
    bitext: Bitext,
    languages: tuple[str, str],
    options: ImportOptions,
    skipped: Counter[str],
) -> Iterator[tuple[int, Incoming]]:
    wanted = options.source_lang or languages[0], options.target_lang or languages[1]
    if not all(map(same_language, wanted, languages)):
        raise InputError(
            f"the model translates {' to '.join(languages)}, not {' to '.join(wanted)}"
        )
    repeats: Counter[bytes] = Counter()
    for unit in read_bitext(bitext, *wanted, skipped, "glossary" if options.glossary else "memory"):
        term = options.glossary or unit.term
        limit = TERM_LIMIT if term else SEGMENT_LIMIT
        if max(len(unit.source), len(unit.target)) > limit:
            skipped[f"over {limit:,} characters"] += 1
            continue
        try:
            record = (
                _term(unit, languages) if term else _postedit(unit, languages, options, repeats)
            )
        except InputError as error:
            raise file.error(str(error), unit.line) from None
        yield unit.line, Incoming(record, exported_id=unit.id, plural=unit.plural)


def _term(unit: Unit, languages: tuple[str, str]) -> Term:
    workspace = unit.workspace or DEFAULT_WORKSPACE
    return Term("unnamed", *languages, unit.source.strip(), unit.target.strip(), workspace)


def _postedit(
    unit: Unit, languages: tuple[str, str], options: ImportOptions, repeats: Counter[bytes]
) -> PostEdit:
    """A pair that a file repeats is learned each time, since how often and how late both count."""
    context = Context(
        unit.workspace or DEFAULT_WORKSPACE, unit.document, unit.translator, unit.domain
    )
    scopes = astuple(replace(context, **_overrides(options)))[1:]
    content = json.dumps([*languages, unit.source, unit.target, *scopes])
    digest = hashlib.sha256(content.encode()).digest()[:12]
    repeats[digest] += 1
    check_name(unit.id or "-", "id")
    return PostEdit(
        f"{digest.hex()}-{repeats[digest]}", *languages, unit.source, unit.target, context
    )


def _placed(record: PostEdit | Term, options: ImportOptions) -> PostEdit | Term:
    if isinstance(record, Term):
        return replace(record, workspace=options.workspace or record.workspace)
    return replace(record, context=replace(record.context, **_overrides(options)))


def _overrides(options: ImportOptions) -> dict[str, str]:
    values = {scope.name: getattr(options, scope.name) for scope in fields(Context)}
    return {name: value for name, value in values.items() if value is not None}
