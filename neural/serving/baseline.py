"""The pretrained model that drafts come from and that adaptation starts from. It is only read."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from huggingface_hub.errors import HFValidationError

from redraft.neural.serving.arrivals import arriving
from redraft.neural.serving.fingerprints import fingerprint
from redraft.neural.settings import NeuralSettings
from redraft.text.errors import InputError

_DESCRIPTIONS = ("*.json", "*.spm", "*.model")
# In order of preference. Many OPUS-MT repositories have the second only.
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_KINDS = ("marian", "m2m_100", "t5", "mt5")
_LASTING = (401, 403, 404, 410, 451)  # The hub answers 401 for a name that it does not have.


class RefusedError(InputError):
    """The hub will not give this model, so asking again later is of no use."""


@dataclass(frozen=True, slots=True)
class Baseline:
    name: str
    folder: Path
    weights: tuple[Path, ...]
    fingerprint: str

    @classmethod
    def find(cls, name: str) -> "Baseline":
        """The model in a folder, or the hub's of that name, which may end in `@revision`."""
        folder, weights = fetch(name)
        return cls(name, folder, weights, fingerprint(weights))

    def config(self) -> dict[str, Any]:
        """Its `config.json`. A model of a kind that cannot be served is refused."""
        config = self.description("config.json")
        if (kind := config.get("model_type")) not in _KINDS:
            raise InputError(f"{self.name} is a {kind} model: use Marian, M2M-100 or T5")
        return {"pad_token_id": 0} | config

    def description(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads((self.folder / name).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"the model {self.name} lacks a readable {name}") from error


def fetch(name: str) -> tuple[Path, tuple[Path, ...]]:
    """One that was fetched before is taken as it is, so that no start waits for the network."""
    try:
        return locate(name, download=False)
    except InputError:
        return locate(name, download=True)


def locate(name: str, *, download: bool) -> tuple[Path, tuple[Path, ...]]:
    """A model's folder, and the files of its weights."""
    given = Path(name) if Path(name).is_dir() else copied_in(name)
    for pattern in _WEIGHTS:
        folder = given or _snapshot(name, pattern, download)
        if weights := tuple(sorted(folder.glob(pattern))):
            return folder, weights
    raise InputError(f"{name} holds no weights: give a model saved by transformers")


def folder_name(name: str) -> str:
    """What a model of the hub is called among those that are copied in."""
    return name.partition("@")[0].strip("/").replace("/", "--")


def copied_in(name: str) -> Path | None:
    folder = NeuralSettings().models.expanduser() / folder_name(name)
    return folder if folder_name(name) and "@" not in name and folder.is_dir() else None


def _snapshot(name: str, weights: str, download: bool) -> Path:
    repository, _, revision = name.partition("@")
    get = partial(snapshot_download, repository, revision=revision or None)
    try:
        if not download:
            return Path(get(allow_patterns=[*_DESCRIPTIONS, weights], local_files_only=True))
        with arriving(repository, "fetching") as arrival:
            # The weights come last, so that a folder that has them is complete.
            get(allow_patterns=list(_DESCRIPTIONS))
            return Path(
                get(allow_patterns=[*_DESCRIPTIONS, weights], tqdm_class=arrival.bar_class())
            )
    except Exception as error:  # Each of the hub's transports has errors of its own.
        failed = f"{name} is neither a folder nor a model that can be fetched from Hugging Face"
        *_, cause = causes = list(_causes(error))
        answers = (getattr(each, "response", None) for each in causes)
        status = next((answer.status_code for answer in answers if answer is not None), None)
        if status in _LASTING or isinstance(error, HFValidationError):
            why = f"the hub answers {status}" if status else "the hub has no such names"
            raise RefusedError(f"{failed}: {why}, so check the name") from error
        why = f"the hub answers {status}" if status else f"{cause}".partition("\n")[0].rstrip(".")
        raise InputError(f"{failed} now: {why or type(cause).__name__}") from error


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
