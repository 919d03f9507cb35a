"""What goes before the source to tell a model which language to write."""

from contextlib import suppress
from typing import Any

from babel import Locale, UnknownLocaleError

from redraft.text.errors import InputError


def t5_prefix(name: str, config: Any, source: str, target: str) -> str:
    """The task as the model lists it, or in T5's words if it lists none."""
    tasks = {
        task.removeprefix("translation_").replace("_to_", "-"): settings.get("prefix", "")
        for task, settings in (getattr(config, "task_specific_params", None) or {}).items()
        if task.startswith("translation_")
    }
    if not tasks:
        return f"translate {_english_name(source)} to {_english_name(target)}: "
    pair = f"{_subtags(source)[0]}-{_subtags(target)[0]}"
    if pair not in tasks:
        raise InputError(f"{name} translates {', '.join(tasks)}, not {pair}: use another model")
    return str(tasks[pair])


def marian_prefix(name: str, tokenizer: Any, source: str, target: str) -> str:
    """The nearest `>>de<<` token, if the model writes several languages."""
    for side, wanted in (("source", source), ("target", target)):
        stated = getattr(tokenizer, f"{side}_lang") or ""
        # Longer names may be families, such as `gem` and `ROMANCE`.
        if len(stated) == 2 and _subtags(stated)[0] != _subtags(wanted)[0]:
            raise InputError(f"{name} has the {side} language {stated}, not {wanted}")
    tokens: list[str] = sorted(tokenizer.supported_language_codes, key=len)
    if not tokens:
        return ""
    language, *details = _subtags(target)
    offered = {token: _subtags(token.strip("<>")) for token in tokens}
    if fitting := [token for token in tokens if offered[token][0] == language]:
        return max(fitting, key=lambda token: len({*details} & {*offered[token]})) + " "
    raise InputError(f"{name} has no token for the target language {target}: use another model")


def _subtags(tag: str) -> list[str]:
    """Language, script and region, in one spelling: `deu` is de, and `zh-TW` has Hant."""
    tag = tag.replace("-", "_")
    with suppress(ValueError, UnknownLocaleError):
        locale = Locale.parse(tag)
        tag = str(locale) if "_" in tag else locale.language
    return tag.lower().split("_")


def _english_name(tag: str) -> str:
    return str(Locale("en").languages.get(_subtags(tag)[0], tag))
