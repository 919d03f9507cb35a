"""The pretrained model that drafts come from and that adaptation starts from. It is only read."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import snapshot_download

from redraft.text.errors import InputError

_DESCRIPTIONS = ("*.json", "*.spm", "*.model")
# In order of preference. Many OPUS-MT repositories have the second only.
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")


@dataclass(frozen=True, slots=True)
class Baseline:
    name: str
    folder: Path
    fingerprint: str  # Of the weights, so that it survives a move and notices a replacement.

    @classmethod
    def find(cls, name: str) -> "Baseline":
        """The model in a folder, or the one of that name on the Hugging Face hub."""
        for pattern in _WEIGHTS:
            folder = Path(name) if Path(name).is_dir() else _download(name, pattern)
            if weights := sorted(folder.glob(pattern)):
                return cls(name, folder, _fingerprint(weights))
        raise InputError(f"{name} holds no weights: give a model saved by transformers")


def _download(name: str, weights: str) -> Path:
    try:
        return Path(snapshot_download(name, allow_patterns=[*_DESCRIPTIONS, weights]))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name} is neither a folder nor a model that can be fetched from Hugging Face: "
            "check the name and the connection"
        ) from error


def _fingerprint(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
