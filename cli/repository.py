"""A repository to sync: its settings file, its paths, and its branch."""

import os
import re
import subprocess
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from redraft.formats.file import File
from redraft.language.paths import names
from redraft.projects.sync import lock
from redraft.text.errors import InputError

SETTINGS = "redraft.toml"

_TAG = re.compile(r"[A-Za-z]{2,3}(?:[-_@][A-Za-z0-9]{1,9})*")
_PLACEHOLDER = re.compile(r"\{(\w*)\}")
# A CI job is on no branch as far as git knows.
_BRANCHES = "GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME"


class Files(BaseModel):
    model_config = ConfigDict(extra="forbid")

    source: str  # It may hold `*` and `**`.
    target: str
    names: dict[str, str] = {}  # What these files call a language, where no placeholder does.


class Repository(BaseModel):
    model_config = ConfigDict(extra="forbid")

    source: str | None = None
    targets: list[str] = []
    files: list[Files] = []
    project: str | None = None
    reviewed_only: bool = False
    max_edit_rate: float | None = Field(default=None, ge=0, le=1)


class Translation(NamedTuple):
    lang: str
    source: str  # Both are paths from the root, with forward slashes.
    target: str


def find_root(start: Path) -> Path | None:
    """The nearest folder that has a settings file or a lock, or that is the top of a repository."""
    folders = (start, *start.parents)
    return next(
        (
            it
            for it in folders
            if any((it / name).exists() for name in (SETTINGS, lock.NAME, ".git"))
        ),
        None,
    )


def read_settings(root: Path) -> Repository:
    if not (path := root / SETTINGS).exists():
        return Repository()
    try:
        return Repository.model_validate(tomllib.loads(File.at(path).text().text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        cause = "there is no such setting" if fault["type"] == "extra_forbidden" else fault["msg"]
        raise InputError(f"{path}: {'.'.join(map(str, fault['loc']))}: {cause}") from None


def translations(
    root: Path, files: Sequence[Files], source_lang: str, langs: Sequence[str]
) -> list[Translation]:
    """A list of an app's languages often has the source among them, which is passed over."""
    if odd := [it for it in (source_lang, *langs) if not _TAG.fullmatch(it)]:
        raise InputError(f"{odd[0]!r} is no language tag: write one such as de or pt-BR")
    if not (langs := [it for it in langs if it != source_lang]):
        raise InputError(f"name a target language other than {source_lang}")
    found = [it for each in files for it in _expanded(root, each, langs)]
    # A pattern such as `docs/**/*.md` also finds the translations, once they are there.
    targets = {it.target for it in found if it.target != it.source}
    found = [it for it in dict.fromkeys(found) if it.source not in targets]
    written: dict[str, Translation] = {}
    for it in found:
        if (other := written.setdefault(it.target, it)) != it and it.target != it.source:
            need = "{lang}" if other.source == it.source else "{path}"
            raise InputError(f"two translations would go to {it.target}: put {need} in its name")
    if not found:
        raise InputError("each source would be overwritten by a translation: name other targets")
    return found


def project_name(root: Path, name: str | None, branch: str | None) -> str:
    """Each branch has a project of its own, so that none takes another's strings away."""
    origin = _git(root, "config", "remote.origin.url")
    name = name or re.split(r"[/:\\]", origin.rstrip("/"))[-1].removesuffix(".git") or root.name
    branch = branch or _git(root, "branch", "--show-current")
    branch = branch or next(filter(None, map(os.environ.get, _BRANCHES)), "")
    return f"{name} ({branch})" if branch else name


def _expanded(root: Path, files: Files, langs: Sequence[str]) -> Iterator[Translation]:
    fixed, star, _ = files.source.partition("*")
    base = root / fixed.rpartition("/")[0]
    if star and Path(files.source).is_absolute():
        raise InputError(f"{files.source}: write a pattern from the repository's top")
    paths = sorted(root.glob(files.source)) if star else [root / files.source]
    if not (paths := [it for it in paths if it.is_file()]):
        raise InputError(f"{files.source}: there is no such file")
    for path in paths:
        below = path.relative_to(base).with_suffix("").as_posix()
        for lang in langs:
            values = {it: files.names.get(lang, name) for it, name in names(lang).items()}
            values |= {"path": below, "name": path.stem}
            if unknown := set(_PLACEHOLDER.findall(files.target)) - values.keys():
                known = ", ".join(f"{{{it}}}" for it in values)
                raise InputError(f"{files.target}: {{{min(unknown)}}} is none of {known}")
            parts = _PLACEHOLDER.split(files.target)
            target = "".join(values[it] if n % 2 else it for n, it in enumerate(parts))
            yield Translation(lang, _relative(root, path), _relative(root, root / target))


def _relative(root: Path, path: Path) -> str:
    return Path(os.path.relpath(path, root)).as_posix()


def _git(root: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=False)
    except FileNotFoundError:
        return ""
    return done.stdout.decode(errors="replace").strip()
