"""Adding files to a project, in all of its languages or in none, and deleting them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from redraft.projects.actor import Actor
from redraft.projects.documents.packages import Resources, is_package, package_documents
from redraft.projects.documents.reading import NewDocument, Upload, new_documents, warning_of
from redraft.projects.errors import NotFoundError
from redraft.store import staging
from redraft.store.database import StoreUnavailableError
from redraft.store.documents import Document
from redraft.store.packages import Packages
from redraft.store.projects import Project
from redraft.text.errors import InputError
from redraft.text.pacing import check_wanted


def add_file(
    actor: Actor, project: Project, upload: Upload, *, is_new: bool = False
) -> tuple[Document, str | None]:
    """Returns the file's first document, and any remark on what the file holds.

    A project that `is_new` is stored with it.
    """
    resources = Resources(project, upload) if is_package(upload) else None
    documents = documents_of(project, upload, project.target_langs)
    first = next(documents)

    def add_project() -> None:
        if is_new:
            actor.projects.add(project)
        if resources:
            if (kept := Packages(actor.database, project)).get(upload.name):
                raise InputError(f"{upload.name} is in the project already: rename this one")
            kept.add(upload.name, upload.data)

    try:
        add_documents(actor, chain([first], documents), add_project)
    except BaseException:
        if is_new:
            with suppress(StoreUnavailableError):
                actor.projects.delete(project)
        raise
    return first.document, resources.learn(actor) if resources else warning_of(first)


def documents_of(project: Project, upload: Upload, langs: Sequence[str]) -> Iterator[NewDocument]:
    return (package_documents if is_package(upload) else new_documents)(project, upload, langs)


def add_documents(actor: Actor, new: Iterable[NewDocument], along: Callable[[], None]) -> None:
    """All appear in one transaction, which `along` is called at the start of."""
    staged: list[Document] = []
    try:
        for document, original, segments in new:
            _refuse_twin(actor, document)
            staged.append(document)
            staging.stage(actor.database, document, original, segments)
        with actor.database.write():
            along()
            for document in staged:
                project = actor.project(document.project).project
                if document.target_lang not in project.target_langs:
                    raise NotFoundError(f"{document.target_lang} has been taken out of the project")
                _refuse_twin(actor, document)
                staging.publish(actor.database, document)
        check_wanted()  # The client may have left while the store was busy.
    except BaseException:
        with suppress(StoreUnavailableError):  # Then a later sweep finds them.
            staging.discard(actor.database, staged)
            staging.sweep(actor.database)
        raise


def delete_documents(actor: Actor, find: Callable[[], Sequence[Document]]) -> None:
    """What was learned from them stays. `find` is called within the transaction, and may write."""
    with actor.database.write():
        staging.discard(actor.database, documents := find())
        for document in documents:
            actor.projects.add_former_documents(document.project, [document.id])
    staging.sweep(actor.database)


def _refuse_twin(actor: Actor, document: Document) -> None:
    place = {"project": document.project, "target_lang": document.target_lang}
    if actor.open_all(name=document.name, **place):
        raise InputError(
            f"{document.name} is in the project already: add it as a new version, or rename it"
        )
