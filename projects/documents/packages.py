"""A Trados package as documents of a project, with its memories, and its way back."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.formats.archive import Archive
from redraft.formats.documents.agency.trados import KIND, TradosPackage
from redraft.formats.documents.xliff import XliffDocument
from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.sdltm import read_sdltm
from redraft.projects.actor import Actor
from redraft.projects.documents.reading import NewDocument, Upload, read
from redraft.projects.errors import EmptyError
from redraft.store.projects import Assignment, Project
from redraft.store.records import check_name
from redraft.text.errors import InputError


def is_package(upload: Upload) -> bool:
    return upload.format == KIND


def open_package(name: str, data: bytes) -> TradosPackage:
    archive = Archive(File(name, data), KIND)
    archive.check()
    return TradosPackage(archive)


def project_for(actor: Actor, upload: Upload, domain: str) -> Project:
    """A new one, in those of the package's languages that the workspace has."""
    package, pairs, refusals = open_package(upload.name, upload.data), [], []
    for lang in package.target_langs:
        try:
            pairs.append(actor.pair(package.source_lang, lang))
        except InputError as error:
            refusals.append(error)
    if not pairs:
        raise refusals[0]
    team = tuple(map(Assignment, dict.fromkeys(lang for _, lang in pairs)))
    return replace(Project.new(actor.workspace, upload.name, pairs[0], domain), assignments=team)


def package_documents(
    project: Project, upload: Upload, langs: Sequence[str]
) -> Iterator[NewDocument]:
    """One for each of its files in these languages. One that is all locked goes back as it came."""
    package, is_empty = open_package(upload.name, upload.data), True
    for lang, paths in package.files(project.source_lang, project.target_langs).items():
        for path in paths if lang in langs else ():
            name = check_name(path.partition("/")[2], f"{upload.name}: the name of a file")
            document = project.new_document(name, XliffDocument.name, lang)
            document, data = (
                replace(document, package=upload.name, part=path),
                package.archive.read(path),
            )
            try:
                segments = read(project, document, data)
            except EmptyError:
                continue
            except InputError as error:
                raise InputError(f"{upload.name}: {error}") from None
            is_empty = False
            yield NewDocument(document, data, segments)
    if is_empty:
        raise EmptyError(f"{upload.name} holds no text to translate")


class Resources:
    """What a package has beside its files. A damaged memory is found before anything is stored."""

    def __init__(self, project: Project, upload: Upload) -> None:
        package, self._project = open_package(upload.name, upload.data), project
        files = package.files(project.source_lang, project.target_langs)
        taken = {paths[0].partition("/")[0].lower() for paths in files.values()}
        self._left = [lang for lang in package.target_langs if lang.lower() not in taken]
        self._term_bases = package.archive.ending(".sdltb")
        self._memories: dict[str, list[File]] = {lang: [] for lang in files}
        for memory in map(package.archive.part, package.archive.ending(".sdltm")):
            for lang, found in self._memories.items():
                units = read_sdltm(memory, Languages(project.source_lang, lang), Counter())
                found += [memory] if deque(units, maxlen=1) else []

    def learn(self, actor: Actor) -> str | None:
        """Import the memories, as imports that can be undone. Returns what the user should know."""
        project, learned = self._project, 0
        options = ImportOptions(workspace=project.workspace, domain=project.domain or None)
        for lang, memories in self._memories.items():
            if memories:
                learned += import_files(
                    actor.engine(project.source_lang, lang), memories, options
                ).learned
        remarks = [f"units learned from its memory: {learned:,}"] * bool(learned)
        if self._left:
            remarks.append(
                f"its files for {', '.join(self._left)} are in no language of the project"
            )
        if self._term_bases:
            names = ", ".join(name.rpartition("/")[2] for name in self._term_bases)
            remarks.append(
                f"{names} is not read: ask for it as MultiTerm XML or TBX, and import that"
            )
        return "; ".join(remarks) or None
