"""A new version of a source file."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field

from redraft.formats.documents.segment import Segment
from redraft.formats.documents.versions import trace
from redraft.server.editor.opening import OpenDocument, Opened, open_project
from redraft.server.editor.reading import Upload, read
from redraft.server.jobs import Bulk
from redraft.server.schemas import Scope
from redraft.store.projects import Project
from redraft.store.versions import Version, replace_files
from redraft.text.errors import InputError
from redraft.text.pacing import checkpoint

router = APIRouter()

_LISTED = 100


class Difference(BaseModel):
    before: str = Field(description="Empty for a segment that is new.")
    after: str = Field(description="Empty for a segment that is gone.")


class Comparison(BaseModel):
    unchanged: int
    changed: int
    added: int
    removed: int
    differences: list[Difference] = Field(description="The first hundred.")


@router.post("/documents/{id}/version")
def add_version(
    file: UploadFile,
    opened: Opened,
    bulk: Bulk,
    name: Annotated[str | None, Form(description="By default the file's.")] = None,
    preview: Annotated[bool, Form(description="Only compare, and store nothing.")] = False,
    translator: Annotated[Scope, Form()] = "",
) -> Comparison:
    """Replace the document's file, in each of its project's languages.

    Unchanged segments keep all their work. A changed one has its old translation as a draft.
    """
    upload, old_name = Upload.of(file, name), opened.document.name
    project = open_project(opened.document.project, opened.caller, opened.service)
    documents = project.documents()
    if upload.name != old_name and any(it.document.name == upload.name for it in documents):
        raise InputError(f"another file of the project is called {upload.name}: rename this one")
    with bulk.job(opened.document.workspace, "document", upload.name):
        version, comparison = _compare(project.project, opened, upload)
        if not preview:
            # Two bilingual files may have one name, and each its own language.
            versions, original = [version], opened.original()
            for it in documents:
                is_other = it.document.name == old_name and it.document.id != opened.document.id
                if is_other and it.original() == original:
                    versions.append(_compare(project.project, it, upload)[0])
            checkpoint()
            replace_files(opened.service.store.database, versions, opened.caller.person(translator))
    return comparison


def _compare(project: Project, opened: OpenDocument, upload: Upload) -> tuple[Version, Comparison]:
    number = opened.document.version + 1
    document = replace(opened.document, name=upload.name, format=upload.format, version=number)
    stored = opened.segments()
    old = [Segment(it.source, id=it.place, key=it.key) for it in stored]
    new = read(project, document, upload.data, old)
    traced = trace(old, new)

    pairs = [(old[traced[n]].source if n in traced else "", it.source) for n, it in enumerate(new)]
    taken = set(traced.values())
    pairs += [(it.source, "") for n, it in enumerate(old) if n not in taken]
    counts = Counter(_kind(*pair) for pair in pairs)
    differing = [pair for pair in pairs if pair[0] != pair[1]][:_LISTED]
    comparison = Comparison(
        **{kind: counts[kind] for kind in ("unchanged", "changed", "added", "removed")},
        differences=[Difference(before=before, after=after) for before, after in differing],
    )
    forerunners = {index: stored[before].position for index, before in traced.items()}
    return Version(document, upload.data, new, forerunners), comparison


def _kind(before: str, after: str) -> str:
    if before and after:
        return "unchanged" if before == after else "changed"
    return "added" if after else "removed"
