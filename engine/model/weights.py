"""Weight files: JSON objects from feature names to numbers. A model's own override the defaults."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import FiniteFloat, TypeAdapter, ValidationError

from redraft.text.errors import InputError

DEFAULT_WEIGHTS = Path(__file__).with_name("default_weights.json")


def read_weights(path: Path) -> dict[str, float]:
    try:
        return TypeAdapter(dict[str, FiniteFloat]).validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(f"{path} is damaged ({error.errors()[0]['msg']}): delete it") from None


def write_weights(weights: Mapping[str, float], path: Path) -> None:
    rounded = {name: round(value, 5) for name, value in weights.items()}
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_text(json.dumps(rounded, indent=2) + "\n", encoding="utf-8")
    unfinished.replace(path)
