"""The backup format: one JSON object a line, holding all that the store knows of one record.

A post-edit carries what each model derived from it (tokens, links, weight step), because that
depends on what the workspace held at the time. With it, a restored store translates as before.
"""

from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from redraft.formats.file import File
from redraft.formats.memories.jsonl import BACKUP_KEY, read_records
from redraft.language.categories import Gender, PartOfSpeech
from redraft.store.records import Context, PostEdit, Preference, Record, Term
from redraft.store.store import Store
from redraft.store.terms import is_in_capitals
from redraft.text.errors import InputError

VERSION = 3  # Each format only adds to the one before, so one reader serves them all.

_Text = Annotated[str, Field(pattern=r"\S")]


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid")

    redraft_backup: int = VERSION
    kind: str
    source_lang: str
    target_lang: str
    workspace: str


class _PreferenceLine(_Line):
    kind: Literal["preference"] = "preference"
    name: str
    value: str

    def record(self) -> Preference:
        return Preference(**self.model_dump(exclude={BACKUP_KEY, "kind"}))


class _TermLine(_Line):
    kind: Literal["term"] = "term"
    id: str
    source: str
    target: _Text
    forbidden: bool = False
    untranslatable: bool = False
    variants: tuple[_Text, ...] = ()
    note: str = ""
    match_case: bool | None = None
    created: AwareDatetime | None = None
    domain: str = ""
    sense: int = 1
    synonyms: tuple[_Text, ...] = ()
    gender: Gender = ""
    part_of_speech: PartOfSpeech = ""
    enforced: bool = True

    def record(self) -> Term:
        if not (self.source.strip() or self.forbidden):
            raise InputError("the source of a term cannot be empty")
        if self.match_case is None:
            self.match_case = is_in_capitals(self.source)
        return Term(**self.model_dump(exclude={BACKUP_KEY, "kind"}))


class _PostEditLine(_Line):
    kind: Literal["postedit"] = "postedit"
    id: str
    source: _Text
    target: _Text
    document: str = ""
    translator: str = ""
    domain: str = ""
    msgctxt: str = ""
    neighbours: str = ""
    plural_form: str = ""
    mt: str | None = None
    draft: str | None = None
    seconds: float | None = None
    keystrokes: int | None = None
    rating: int | None = None
    created: AwareDatetime | None = None
    origin: str | None = None
    reviewer: str | None = None
    overruled: str | None = None
    derived: dict[str, str] = {}

    def record(self) -> PostEdit:
        values = self.model_dump(exclude={BACKUP_KEY, "kind", "derived"})
        context = Context(**{field.name: values.pop(field.name) for field in fields(Context)})
        return PostEdit(context=context, **values)


_AnyLine = _PostEditLine | _TermLine | _PreferenceLine
_LINE: TypeAdapter[_AnyLine] = TypeAdapter(Annotated[_AnyLine, Field(discriminator="kind")])


def write_backup(store: Store, workspace: str | None) -> Iterator[bytes]:
    """Oldest first, since the order in which they were learned matters."""
    for postedit, derived in store.iter_postedits(workspace):
        values = asdict(postedit)
        line = _PostEditLine(**values.pop("context"), **values, derived=derived)
        yield line.model_dump_json().encode() + b"\n"
    for term in store.iter_terms(workspace):
        yield _TermLine(**asdict(term)).model_dump_json().encode() + b"\n"
    for preference in store.iter_preferences(workspace):
        yield _PreferenceLine(**asdict(preference)).model_dump_json().encode() + b"\n"


def read_backup(file: File) -> Iterator[tuple[int, Record, dict[str, str]]]:
    """Each line's number, its record, and what models derived from that."""
    for number, values in read_records(file):
        if (version := values.get(BACKUP_KEY)) not in range(1, VERSION + 1):
            cause = f"has backup format {version}, and this release reads up to {VERSION}"
            advice = f"{cause}; upgrade Redraft" if version else "is not part of a backup"
            raise file.error(advice, number)
        try:
            line = _LINE.validate_python(values)
        except ValidationError as error:
            fault = error.errors()[0]
            name = fault["loc"][1] if len(fault["loc"]) > 1 else "kind"
            raise file.error(f"{name}: {fault['msg']}", number) from None
        with file.at_line(number):
            record = line.record()
        yield number, record, line.derived if isinstance(line, _PostEditLine) else {}
