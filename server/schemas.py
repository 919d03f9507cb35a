"""The bodies, queries and answers of the API, and the limits on their fields."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from redraft.engine.quality.lapses import Lapse
from redraft.engine.translate.translation import AppliedRule, Hint, Link, Span
from redraft.language.categories import Gender, PartOfSpeech
from redraft.projects.checks.finding import Check
from redraft.store.records import EFFORT_LIMIT, NAME_LIMIT, SEGMENT_LIMIT, SENSE_LIMIT, Context

TEXT_LIMIT = 100_000  # Characters to translate in one request.
TERM_LIMIT = 500
NOTE_LIMIT = 5000
VARIANT_LIMIT = 50
NBEST_LIMIT = 100

Text = Annotated[str, Field(max_length=TEXT_LIMIT)]
SegmentText = Annotated[str, Field(max_length=SEGMENT_LIMIT)]
Phrase = Annotated[str, Field(max_length=TERM_LIMIT)]
Name = Annotated[str, Field(min_length=1, max_length=NAME_LIMIT, coerce_numbers_to_str=True)]
Scope = Annotated[str, Field(max_length=1000, coerce_numbers_to_str=True)]
Language = Annotated[str, Field(max_length=35)]

Item = TypeVar("Item")


Encoding = Annotated[
    str,
    Field(
        pattern=r"^[A-Za-z0-9_.:-]{0,40}$",
        description="Of a text file that is not UTF-8, such as `windows-1252`.",
    ),
]


class Addressed(BaseModel):
    # A mistyped scope must not be dropped in silence.
    model_config = ConfigDict(extra="forbid")

    workspace: Name | None = Field(None, description="By default the key's, or `default`.")
    source_lang: Language | None = Field(None, description="Needed only with several models.")
    target_lang: Language | None = Field(None, description="Needed only with several models.")


class Scoped(Addressed):
    document: Scope | None = None
    translator: Scope | None = None
    domain: Scope | None = None

    def context(self, workspace: str) -> Context:
        return Context(workspace, self.document or "", self.translator or "", self.domain or "")


class Segment(Scoped):
    msgctxt: Scope = Field("", description="Tells apart strings of the same source, as in gettext.")

    def context(self, workspace: str) -> Context:
        return replace(super().context(workspace), msgctxt=self.msgctxt)


class TranslateRequest(Segment):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "Open the file."}]})

    text: Text
    nbest: int = Field(
        1, ge=1, le=NBEST_LIMIT, description="Translations wanted, the best included."
    )
    prefix: SegmentText | None = Field(None, description="How the translation must begin.")
    draft: Text | None = Field(None, description="Another engine's translation, as a guide.")
    explain: bool = Field(False, description="Add the alignment and the rules.")
    address: Literal["formal", "informal"] | None = Field(
        None, description="In place of what the workspace has set or learned."
    )
    before: list[SegmentText] | None = Field(
        None, max_length=20, description="The source segments before it, as context for an LLM."
    )
    llm: bool = Field(True, description="If false, the answer does not wait for the server's LLM.")


class TranslateAnswer(BaseModel):
    translation: str
    alternatives: list[str]
    exact_match: str | None = Field(
        None,
        description="The post-edit that confirmed this text. One of a shared memory starts with "
        "`shared:`, and a pair of the model's corpus with `corpus:`.",
    )
    alignment: list[Link] | None = Field(None, description="Spans are offsets in code points.")
    rules: list[AppliedRule] | None = None
    warnings: list[str] | None = None
    hints: list[Hint] = Field(
        description="Changes that post-edits or terms suggest, and that were not made."
    )
    expected_edit_rate: float | None = Field(
        None, description="The word edits to expect per word, from 0 to 1. Not with a `prefix`."
    )
    doubtful: list[Span] | None = Field(None, description="The words likeliest to be edited.")
    findings: list[Lapse] | None = Field(
        None, description="What it seems to leave out, add or reverse. Each is a warning too."
    )


class CheckRequest(Scoped):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "Do not open it.", "target": "Öffne es."}]}
    )

    source: SegmentText
    target: SegmentText


class CheckFinding(BaseModel):
    check: Check
    message: str
    subject: str = Field(description="The tag, number, term or words that it is about.")
    serious: bool = Field(description="Whether the editor would warn before confirming.")


class CheckAnswer(BaseModel):
    findings: list[CheckFinding]


class PostEditRequest(Segment):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "Open the file.", "target": "Öffne die Datei."}]}
    )

    source: SegmentText
    target: SegmentText
    id: Name | None = Field(None, description="The same id again replaces the post-edit.")
    mt: Text | None = Field(None, description="The translation that was shown.")
    draft: Text | None = Field(None, description="The draft that guided it.")
    seconds: float | None = Field(None, ge=0, le=EFFORT_LIMIT, allow_inf_nan=False)
    keystrokes: int | None = Field(None, ge=0, le=EFFORT_LIMIT)
    rating: int | None = Field(None, ge=1, le=4, description="Of `mt`: 1 is useless, 4 right.")


class TermRequest(Scoped):
    """A term holds in its whole workspace. Its `domain` says where it comes before other senses."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "file", "target": "Datei"}]}
    )

    source: Phrase = Field("", description="A forbidden term without one is forbidden everywhere.")
    target: Phrase = Field("", description="An untranslatable term needs none.")
    forbidden: bool = Field(False, description="The target must never be written.")
    untranslatable: bool = Field(False, description="The source stays as it is.")
    variants: list[Phrase] = Field(
        [], max_length=VARIANT_LIMIT, description="Other targets that are allowed."
    )
    note: str = Field("", max_length=NOTE_LIMIT)
    match_case: bool | None = Field(None, description="By default, for a source in capitals.")
    sense: int = Field(
        1,
        ge=1,
        le=SENSE_LIMIT,
        description="Which sense in its domain to add or replace. Without it, all are replaced.",
    )
    synonyms: list[Phrase] = Field(
        [], max_length=VARIANT_LIMIT, description="Other sources that mean the same."
    )
    gender: Gender = Field("", description="Of the target.")
    part_of_speech: PartOfSpeech = ""
    enforced: bool = Field(True, description="If false, it only comes as a hint.")

    def fields(self) -> dict[str, Any]:
        """What the body says of the term itself."""
        names = TermRequest.model_fields.keys() - Scoped.model_fields.keys()
        said = self.model_dump(include=names, exclude_unset=True)
        return said if self.domain is None else said | {"domain": self.domain}


class Preferences(BaseModel):
    address: Literal["formal", "informal"] | None = Field(
        None, description="How the reader is addressed. Unset, it follows the post-edits."
    )


class PreferencesRequest(Addressed, Preferences):
    """A preference that is not named stays as it is, and null unsets one."""


class TermQuery(Addressed):
    query: Phrase = Field("", description="Words to find, in any order and case.")
    offset: int = Field(0, ge=0, le=2**31)
    limit: int = Field(100, ge=0, le=10_000)


class PostEditQuery(TermQuery, Scoped):
    pass


class StoredPair(BaseModel):
    id: str
    source: str
    target: str
    source_lang: str
    target_lang: str
    workspace: str


class StoredTerm(StoredPair):
    forbidden: bool
    untranslatable: bool
    variants: list[str]
    note: str
    match_case: bool
    domain: str
    sense: int
    synonyms: list[str]
    gender: Gender
    part_of_speech: PartOfSpeech
    enforced: bool


class StoredPostEdit(StoredPair):
    document: str
    translator: str
    domain: str
    msgctxt: str
    plural_form: str = Field(
        "", exclude_if=lambda it: not it, description="Only of a plural form: its numbers."
    )
    mt: str | None
    draft: str | None
    seconds: float | None
    keystrokes: int | None
    rating: int | None
    reviewer: str | None = Field(
        None, exclude_if=lambda it: it is None, description="Only once it is approved: by whom."
    )
    created: datetime


class Page(BaseModel, Generic[Item]):
    items: list[Item] = Field(description="Newest first.")
    total: int


class Identified(BaseModel):
    id: str


class Refusal(BaseModel):
    detail: str = Field(description="What to change.")


FIELD_NAMES = sorted(
    {
        name
        for body in (TranslateRequest, PostEditRequest, PostEditQuery, TermRequest, Preferences)
        for name in body.model_fields
    }
)
