"""The adapted models of one workspace and language pair, on disk.

Each version is a numbered folder: a model as transformers saves it, and `version.json`. The
highest number is in use. A version comes and goes by one rename, so a running server never sees
half of one.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from redraft.text.errors import InputError

_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Version:
    workspace: str
    baseline: str  # Its name, for people.
    fingerprint: str  # The baseline's: the version is ensembled with no other.
    weight: float  # The adapted model's share in the ensemble.
    pairs: int
    epoch: int
    created: str  # ISO 8601.

    def save(self, folder: Path) -> None:
        fields = {"format": _FORMAT, **asdict(self)}
        (folder / "version.json").write_text(json.dumps(fields, indent=2) + "\n")

    @classmethod
    def load(cls, folder: Path) -> "Version":
        fields = json.loads((folder / "version.json").read_text())
        if fields.pop("format") != _FORMAT:
            raise InputError(f"{folder} was written by a newer Redraft: upgrade, or roll back")
        return cls(**fields)


class Versions:
    def __init__(self, root: Path, workspace: str, source_lang: str, target_lang: str) -> None:
        self.workspace = workspace
        # A workspace may have any name, also `..` or another's in capitals.
        key = json.dumps([workspace, source_lang.lower(), target_lang.lower()])
        self.folder = root / hashlib.sha256(key.encode()).hexdigest()[:24]

    def folders(self) -> list[Path]:
        """Oldest first."""
        numbered = (path for path in self.folder.glob("*") if path.name.isdecimal())
        return sorted(numbered, key=lambda path: int(path.name))

    def in_use(self, fingerprint: str) -> tuple[Path, Version] | None:
        """The newest version that was adapted from this baseline."""
        for folder in reversed(self.folders()):
            if (version := Version.load(folder)).fingerprint == fingerprint:
                return folder, version
        return None

    def publish(self, model: Path) -> Path:
        """Moves a finished model's folder into use."""
        number = max((int(folder.name) for folder in self.folders()), default=0) + 1
        return model.rename(self.folder / str(number))

    def roll_back(self) -> Path:
        """Deletes the newest version, so that the one before it, or the baseline, serves."""
        if not (folders := self.folders()):
            raise InputError(
                f"workspace {self.workspace} has no adapted model for this language pair "
                f"in {self.folder.parent}: nothing to roll back"
            )
        self.delete(folders[-1])
        return folders[-1]

    def delete(self, folder: Path) -> None:
        scratch = Path(tempfile.mkdtemp(prefix="deleted-", dir=self.folder))
        folder.rename(scratch / folder.name)
        shutil.rmtree(scratch)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Held for a whole run, since two runs would share one checkpoint."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.folder / "lock", timeout=0):
                yield
        except Timeout:
            raise InputError(f"workspace {self.workspace} is being adapted: wait for it") from None


def delete_adapted(root: Path, workspace: str) -> bool:
    """Removes a workspace's models for all language pairs. Returns whether it had any."""
    versions = (path.parent for path in root.glob("*/*/version.json"))
    folders = {it.parent for it in versions if Version.load(it).workspace == workspace}
    for folder in folders:
        shutil.rmtree(folder)
    return bool(folders)
