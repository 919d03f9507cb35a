"""The prompts of LLMs that are trained only to translate. Each is one turn, with no examples.

A template has `{text}`, and may have the other names in `_FIELDS`.
"""

from string import Formatter

CHAT = "chat"  # Redraft's own, for a general model: see `prompt`.
BARE = "seed-x"  # That model has no chat template, so its prompt is sent as a text to complete.
TEMPLATES = {
    "hy-mt": "{terms}Translate the following text into {target}. "
    "Output only the translation, with no explanation:\n\n{text}",
    "translategemma": "You are a professional {source} ({source_code}) to {target} ({target_code}) "
    "translator.\nWrite the {target} translation alone. "
    "Please translate the following {source} text into {target}:\n\n\n{text}",
    BARE: "Translate the following {source} sentence into {target}:\n{text} <{target_code}>",
}
_FIELDS = {"source", "target", "source_code", "target_code", "terms", "text"}


def check_style(style: str) -> str:
    """It is the name of one, or a template."""
    if style == CHAT or style in TEMPLATES:
        return style
    fields = {name for _, name, *_ in Formatter().parse(style) if name is not None}
    if "text" not in fields:
        raise ValueError(f"name {', '.join([CHAT, *TEMPLATES])}, or give a template with {{text}}")
    if unknown := fields - _FIELDS:
        raise ValueError(f"a template has no field {{{min(unknown)}}}")
    return style
