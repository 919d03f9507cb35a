"""Creating, changing and deleting projects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any

from redraft.projects.actor import Actor, OpenProject
from redraft.projects.documents.adding import add_documents, delete_documents, documents_of
from redraft.projects.documents.reading import NewDocument, Upload
from redraft.projects.errors import ConflictError
from redraft.store.documents import Document, new_id
from redraft.store.packages import Packages
from redraft.store.projects import Assignment, Project
from redraft.text.errors import InputError

_NOUNS = {"due": "due date"}


@dataclass(frozen=True, slots=True)
class Fields:
    """Some of a project's fields, by their names in `Project` and `Assignment`."""

    own: Mapping[str, Any] = field(default_factory=dict)
    by_language: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


def create(
    actor: Actor,
    name: str,
    source_lang: str,
    team: Sequence[Assignment],
    domain: str,
    due: date | None,
) -> Project:
    """Its languages are spelled as the server spells them."""
    source_lang, _ = actor.pair(source_lang, team[0].target_lang)
    team = [replace(it, target_lang=actor.pair(source_lang, it.target_lang)[1]) for it in team]
    if len({it.target_lang for it in team}) < len(team):
        raise InputError("name each target language once")
    facts = name, source_lang, domain.strip(), _checked(due), datetime.now(UTC), tuple(team)
    actor.projects.add(project := Project(new_id(name), actor.workspace, *facts))
    return project


def change(opened: OpenProject, new: Fields, seen: Fields) -> None:
    """Change only these fields. A language that is new gets all the project's files.

    A field that is also in `seen` must still have that value, or the new one already.
    """
    actor, old = opened.actor, opened.project
    _checked(new.own.get("due"))

    def spelled(lang: str) -> str:
        """One that the project has need not be served any longer."""
        return lang if lang in old.target_langs else actor.pair(old.source_lang, lang)[1]

    new = Fields(new.own, {spelled(lang): values for lang, values in new.by_language.items()})

    def update() -> None:
        actor.projects.update(_changed(actor.project(old.id).project, new, seen))

    gained = [lang for lang in new.by_language if lang not in old.target_langs]
    expected = replace(opened, project=_changed(old, new, seen))
    add_documents(actor, _copies(expected, gained) if gained else (), update)


def remove_language(opened: OpenProject, lang: str) -> None:
    actor, id = opened.actor, opened.project.id

    def take_out() -> list[Document]:
        project = actor.project(id).project
        if not (kept := tuple(it for it in project.assignments if it.target_lang != lang)):
            raise InputError("a project needs a target language: add another first")
        actor.projects.update(replace(project, assignments=kept))
        return actor.documents.all(actor.workspace, project=id, target_lang=lang)

    delete_documents(actor, take_out)


def delete(opened: OpenProject) -> None:
    """With its documents. What was learned from them stays."""

    def take_out() -> list[Document]:
        opened.actor.projects.delete(opened.project)
        return [it.document for it in opened.documents()]

    delete_documents(opened.actor, take_out)


def _changed(project: Project, new: Fields, seen: Fields) -> Project:
    team = {it.target_lang: it for it in project.assignments}
    clashes = _clashes(project, new.own, seen.own)
    for lang, values in new.by_language.items():
        if lang in seen.by_language and lang not in team:
            raise ConflictError(f"someone has taken {lang} out of the project meanwhile")
        present = team.get(lang, Assignment(lang))
        clashes += _clashes(present, values, seen.by_language.get(lang, {}), f" for {lang}")
        team[lang] = replace(present, **values)
    if clashes:
        raise ConflictError(f"someone has meanwhile changed {', and '.join(clashes)}")
    return replace(project, **new.own, assignments=tuple(team.values()))


def _clashes(
    stored: object, new: Mapping[str, Any], seen: Mapping[str, Any], where: str = ""
) -> list[str]:
    present = {name: getattr(stored, name) for name in new if name in seen}
    return [
        f"the {_NOUNS.get(name, name)}{where} to {f'“{value}”' if value else 'none'}"
        for name, value in present.items()
        if value not in (seen[name], new[name])
    ]


def _checked(due: date | None) -> date | None:
    if due and due.year < 2000:
        raise InputError(f"the due date is in the year {due.year}: write the year in full")
    return due


def _copies(opened: OpenProject, target_langs: list[str]) -> Iterator[NewDocument]:
    kept = Packages(opened.actor.database, opened.project)
    files = {it.document.package or it.document.name: it for it in opened.documents()}
    for name, it in files.items():
        if package := it.document.package and kept.get(name):
            upload = Upload.of(name, package)
        else:
            upload = Upload(name, it.original(), it.document.format)
        with suppress(InputError):  # A bilingual file stays with the languages that it names.
            yield from documents_of(opened.project, upload, target_langs)
