"""The post-edits and terms that a file stands for, under ids that follow from their content."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field, fields, replace
from functools import lru_cache

from redraft.engine.exchange.backup import read_backup
from redraft.formats.file import File
from redraft.formats.languages import same_language
from redraft.formats.memories.corpus import Bitext, read_bitext
from redraft.formats.memories.jsonl import is_backup
from redraft.store.records import (
    DEFAULT_WORKSPACE,
    IMPORTED,
    Context,
    PostEdit,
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


@dataclass(frozen=True, slots=True)
class Incoming:
    record: Record
    derived: dict[str, str] = field(default_factory=dict)
    restored: bool = False  # From a backup, to be stored just as it is.
    exported_id: str = ""  # What the post-edit was called in the store that exported it.
    plural: bool = False


def read_incoming(
    bitext: Bitext, languages: tuple[str, str], options: ImportOptions, skipped: Counter[str]
) -> Iterator[Incoming]:
    """`languages` are the model's."""
    file = bitext[0] if isinstance(bitext, tuple) else bitext
    placer = _Placer(options)
    if is_backup(file):
        yield from _restored(file, placer)
        return
    wanted = options.source_lang or languages[0], options.target_lang or languages[1]
    if not all(map(same_language, wanted, languages)):
        raise InputError(f"the model is for {' to '.join(languages)}, not {' to '.join(wanted)}")
    repeats: Counter[bytes] = Counter()
    for unit in read_bitext(bitext, *wanted, skipped, "glossary" if options.glossary else "memory"):
        term = options.glossary or unit.term
        limit = TERM_LIMIT if term else SEGMENT_LIMIT
        if max(len(unit.source), len(unit.target)) > limit:
            skipped[f"over {limit:,} characters"] += 1
            continue
        with file.at_line(unit.line):
            context = placer.place(unit.workspace, unit.document, unit.translator, unit.domain)
            texts = (*languages, unit.source, unit.target)
            record: PostEdit | Term
            if term:
                record = Term("unnamed", *texts, context.workspace)  # The engine names terms.
            else:
                record = PostEdit(_content_id(texts, context, repeats), *texts, context)
            exported_id = unit.id and check_name(unit.id, "id")
        yield Incoming(record, exported_id=exported_id, plural=unit.plural)


class _Placer:
    """Lays the options over the workspace and the scopes that a file names."""

    def __init__(self, options: ImportOptions) -> None:
        given = {scope.name: getattr(options, scope.name) for scope in fields(Context)}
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
            if not isinstance(record, PostEdit):
                record = replace(record, workspace=placer.place(record.workspace).workspace)
            else:
                record = replace(record, context=placer.place(*astuple(record.context)))
        yield Incoming(record, derived, restored=True)


def _content_id(texts: tuple[str, ...], context: Context, repeats: Counter[bytes]) -> str:
    """A pair that a file repeats is learned each time, since how often and how late both count."""
    content = json.dumps([*texts, context.document, context.translator, context.domain])
    digest = hashlib.sha256(content.encode()).digest()[:12]
    repeats[digest] += 1
    return f"{IMPORTED}{digest.hex()}-{repeats[digest]}"
