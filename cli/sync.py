"""`redraft sync`: keep a repository's translations up to date."""

import gc
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.llm import LLMModelOption, LLMOption, LLMTimeoutOption, open_llm
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.cli.options import (
    NeuralOption,
    ProcessesOption,
    SourceOption,
    StoreOption,
    UrlOption,
    WorkspaceOption,
    choose_processes,
    open_remote,
)
from redraft.cli.output import open_output
from redraft.cli.sync_ends import End, ServerEnd, StoreEnd
from redraft.cli.sync_report import Format, Report
from redraft.projects.sync.job import Job, Policy, Side
from redraft.store.scratch import sweep
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.cli.repository import Translation
    from redraft.engine import Engine
    from redraft.neural.llm.client import LLM
    from redraft.store.store import Store


def sync(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="By default those in redraft.toml.")] = None,
    out: Annotated[str | None, typer.Option(help="As in 'locales/{lang}.json'.")] = None,
    source: SourceOption = None,
    target: Annotated[
        list[str] | None, typer.Option(envvar="REDRAFT_TARGET", help="Target language. Repeatable.")
    ] = None,
    url: UrlOption = None,
    store: StoreOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing. Exit with 1 if anything is amiss.")
    ] = False,
    reviewed_only: Annotated[
        bool | None, typer.Option(help="Write only what a person has confirmed.")
    ] = None,
    max_edit_rate: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="Write machine text only up to this expected rate."),
    ] = None,
    prefer: Annotated[Side | None, typer.Option(help="Who wins where both have changed.")] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove all that the source lacks.")
    ] = False,
    project: Annotated[str | None, typer.Option(help="By default the repository's name.")] = None,
    branch: Annotated[str | None, typer.Option(help="By default the one checked out.")] = None,
    format: Annotated[
        Format | None, typer.Option(help="Of the notes. In GitHub Actions, github.")
    ] = None,
    workspace: WorkspaceOption = "default",
    model: Annotated[
        list[Path] | None, typer.Option(envvar="REDRAFT_MODEL", help="With --store. Repeatable.")
    ] = None,
    neural: NeuralOption = None,
    processes: ProcessesOption = None,
    llm: LLMOption = None,
    llm_model: LLMModelOption = None,
    llm_timeout: LLMTimeoutOption = None,
) -> None:
    """Translate what is new, keep and learn hand edits, and bring back what has been reviewed."""
    from redraft.cli import repository

    gc.set_threshold(100_000)  # Large catalogues make many objects, and little garbage.
    here = Path.cwd()
    start = (here / file).parent.resolve() if file else here
    root = repository.find_root(start) or (here if start.is_relative_to(here) else start)
    settings = repository.read_settings(root)
    files = settings.files
    if file:
        if not out and file.suffix != ".xcstrings":
            raise InputError(
                "say with --out where the translations go, as in 'locales/{lang}.json'"
            )
        paths = (os.path.relpath((here / it).resolve(), root) for it in (file, out or file))
        files = [repository.Files(source=next(paths), target=next(paths))]
    elif out or not files:
        raise InputError(f"name a file and --out, or list the files in {repository.SETTINGS}")
    source = source or settings.source
    langs = [it.strip() for each in target or settings.targets for it in each.split(",")]
    if not (source and langs):
        raise InputError(
            f"give --source and --target, or set source and targets in {repository.SETTINGS}"
        )
    translations = repository.translations(root, files, source, langs)

    end: End
    if remote := open_remote(context, url, workspace):
        end = ServerEnd(remote)
    else:
        opened = _open_store(store, check)
        drafting = partial(open_llm, llm, llm_model, llm_timeout)
        end = StoreEnd(
            opened,
            workspace,
            partial(_engine, opened, store, model or [], neural, processes, drafting),
        )
    policy = Policy(
        settings.reviewed_only if reviewed_only is None else reviewed_only,
        settings.max_edit_rate if max_edit_rate is None else max_edit_rate,
        prefer,
        prune,
    )
    name = repository.project_name(root, project or settings.project, branch)
    report = Report(format or ("github" if os.environ.get("GITHUB_ACTIONS") else "text"))
    with closing(end), closing(report):
        changes = _run(
            end,
            root,
            translations,
            Job(name, source, "", "", "", b"", b"", "", policy),
            report,
            check,
        )
    if check and report.errors:
        typer.echo(f"Out of date or faulty: {report.errors:,}.", err=True)
        raise typer.Exit(1)
    if not changes:
        typer.echo("All is up to date.", err=True)


def _run(
    end: End,
    root: Path,
    translations: Sequence["Translation"],
    blank: Job,
    report: Report,
    check: bool,
) -> int:
    """Returns how many files it had to work on. `blank` has what all jobs share."""
    from redraft.formats.file import File
    from redraft.projects.sync import lock

    lock_path = root / lock.NAME
    sections = lock.split_lock(File(lock.NAME, _read(lock_path)).text().text)
    sealed = set() if check else set(end.seals(blank.project, blank.source_lang))
    changes = 0
    for folder in () if check else {root, *((root / it.target).parent for it in translations)}:
        sweep(folder)  # Or what a killed sync has left would be committed.
    for lang, source, target in sorted(translations):  # By language, so that each loads once.
        path, shown = root / target, os.path.relpath(root / target)
        job = replace(blank, target_lang=lang, source_name=source, target_name=target)
        job = replace(
            job,
            source=(root / source).read_bytes(),
            target=_read(path),
            lock=sections.get((lang, target), ""),
        )
        if job.seal in sealed:
            continue
        outcome = end.run(job, check=check)
        if not check and _read(path) != job.target:
            raise InputError(f"{shown} has been changed during the sync, and is kept: sync again")
        if outcome.target is not None:
            _write(path, outcome.target)
        if outcome.lock != job.lock:
            sections[lang, target] = outcome.lock
            _write(lock_path, lock.join_lock(sections).encode())
        report.counts(shown, outcome.counts)
        for note in outcome.notes:
            report.note(shown, note)
        changes += bool(outcome.counts) or outcome.target is not None
    return changes


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(path) as stream:
        stream.write(data)


def _open_store(location: str | None, check: bool) -> "Store":
    from redraft.store.store import Store

    if check and not (location and ("://" in location or Path(location).exists())):
        return Store()  # The files and the lock say enough, and a check creates nothing.
    if not location:
        raise InputError(
            "give --url for a server, or --store for a file that keeps what is learned"
        )
    return Store(location)


def _engine(
    store: "Store",
    location: str | None,
    folders: Sequence[Path],
    neural: str | None,
    processes: int | None,
    open_llm: "Callable[[], LLM | None]",
    source: str,
    target: str,
) -> "Engine":
    """With the model for this pair if one is given, and else empty."""
    from redraft.engine import Engine, Model
    from redraft.language.tags import matches

    fitting = (
        it for it in map(Model.load, folders) if all(map(matches, it.languages, (source, target)))
    )
    model = next(fitting, None) or Model.empty(source, target)
    drafter = choose_drafter(neural, model, location)
    encoders, count = choose_encoders(neural, drafter), choose_processes(processes)
    return Engine(model, store, drafter=drafter, llm=open_llm(), encoders=encoders, processes=count)
