"""A model folder's manifest, which is written last and vouches for every other file."""

import hashlib
import zlib
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from redraft.language.tags import is_code
from redraft.text.errors import InputError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_MEND = "train the model again with `redraft train`, or restore it from a copy"


def check_languages(source_lang: str, target_lang: str) -> None:
    """A name such as `German` would match no file's codes and get none of the language's rules."""
    for code in (source_lang, target_lang):
        if not is_code(code):
            raise InputError(f"{code!r} is not a language code: give one such as de or pt-BR")
    if source_lang.lower() == target_lang.lower():
        raise InputError(f"the source and the target language are both {source_lang}")


class _Versioned(BaseModel):
    format_version: int = FORMAT_VERSION


class Manifest(_Versioned):
    source_lang: str
    target_lang: str
    segmentation: str = ""  # The segmenters that cut its words.
    settings: dict[str, float] = {}  # Of training.
    sizes: dict[str, int] = {}
    separators: dict[str, str] = {}  # The bitext's usual number formats.
    checksums: dict[str, int] = {}  # CRC-32, by file name.

    @property
    def id(self) -> str:
        """Names the data that an engine derives from post-edits with this model."""
        identity = (self.source_lang, self.target_lang, sorted(self.checksums.items()))
        return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]

    def save(self, folder: Path) -> None:
        self.checksums = {path.name: _checksum(path) for path in sorted(folder.iterdir())}
        (folder / MANIFEST).write_text(self.model_dump_json(indent=2), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, files: Iterable[str]) -> "Manifest":
        """Checks the files too: native code trusts what is in them."""
        path = folder / MANIFEST
        if not folder.is_dir():
            raise InputError(f"{folder}: no such model folder; make one with `redraft train`")
        if not path.is_file():
            raise InputError(
                f"{folder} has no {MANIFEST}, so it is no model, or half of one: {_MEND}"
            )
        try:
            version = _Versioned.model_validate_json(path.read_bytes()).format_version
            if version != FORMAT_VERSION:
                raise InputError(
                    f"{path}: this release reads model format version {FORMAT_VERSION}, "
                    f"not {version}: upgrade Redraft, or {_MEND}"
                )
            manifest = cls.model_validate_json(path.read_bytes())
        except ValidationError as error:
            raise InputError(f"{path} is damaged ({error.errors()[0]['msg']}): {_MEND}") from None
        for name in files:
            if not (folder / name).is_file():
                raise InputError(f"{folder / name} is missing: {_MEND}")
            if _checksum(folder / name) != manifest.checksums.get(name):
                raise InputError(f"{folder / name} is damaged or cut short: {_MEND}")
        return manifest


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
