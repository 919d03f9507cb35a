"""The words or tokens that tell a model which language to write."""

from collections.abc import Iterable, Mapping
from typing import Any

from redraft.language.names import name_of
from redraft.language.platforms import MODEL_CODES
from redraft.language.tags import primary, script_of, spelled, subtags
from redraft.text.errors import InputError


def t5_prefix(name: str, config: Mapping[str, Any], source: str, target: str) -> str:
    """The task as the model lists it, or in T5's words if it lists none."""
    tasks = {
        task.removeprefix("translation_").replace("_to_", "-"): settings.get("prefix", "")
        for task, settings in (config.get("task_specific_params") or {}).items()
        if task.startswith("translation_")
    }
    if not tasks:
        return f"translate {name_of(source)} to {name_of(target)}: "
    pair = f"{primary(source)}-{primary(target)}"
    if pair not in tasks:
        raise InputError(f"{name} translates {', '.join(tasks)}, not {pair}: use another model")
    return str(tasks[pair])


def marian_token(
    name: str, settings: Mapping[str, Any], pieces: Iterable[str], source: str, target: str
) -> str | None:
    """The nearest `>>de<<` token, if the model writes several languages."""
    for side, wanted in (("source", source), ("target", target)):
        stated = settings.get(f"{side}_lang") or ""
        # Longer names may be families, such as `gem` and `ROMANCE`.
        if len(stated) == 2 and not nearest_code([stated], wanted):
            raise InputError(f"{name} has the {side} language {stated}, not {wanted}")
    codes = [piece[2:-2] for piece in pieces if piece.startswith(">>") and piece.endswith("<<")]
    if codes and not (code := nearest_code(codes, target)):
        raise InputError(f"{name} has no token for the target language {target}: use another model")
    return f">>{code}<<" if codes else None


def nearest_code(codes: Iterable[str], wanted: str) -> str | None:
    """Of a model's codes for languages, the one that fits a tag best, if any fits."""
    # A model that has a code for each script writes a mixture under the bare one.
    language, *details = *subtags(wanted), script_of(wanted)
    regional = (
        name for detail in details for name in MODEL_CODES.get(spelled(f"{language}-{detail}"), ())
    )
    offered = {code: subtags(code) for code in sorted(codes, key=len)}
    for name in (*regional, language, *MODEL_CODES.get(language, ())):
        if fitting := [code for code in offered if offered[code][0] == name]:
            return max(fitting, key=lambda code: len({*details} & {*offered[code]}))
    return None
