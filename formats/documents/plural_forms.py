"""Which numbers each form of a plural message serves.

A form is named by its first numbers, as in `Form for n = 2, 3, 4, 22, …`. That name is the same in
every format, whatever the format calls the form, and it is a line of the segment's note.
"""

import re
from collections.abc import Sequence

from redraft.text.tokens.tokenizer import Kind, tokenize

_EXAMPLES = 4
_NAME = re.compile(r"^(?:Form for n = |Plural form ).*", re.MULTILINE)
_SINGLE = re.compile(r"^Form for n = (\d{1,3})$", re.MULTILINE)


def form_name(numbers: Sequence[float]) -> str:
    shown = ", ".join(f"{n:.9g}" for n in numbers[:_EXAMPLES]) + ", …" * (len(numbers) > _EXAMPLES)
    return f"Form for n = {shown}"


def plural_form(note: str) -> str:
    """The line of a segment's note that names its plural form, if it is one.

    Forms may share their source and key, as Polish `few` and `many` do, and are no repetitions.
    """
    return "\n".join(_NAME.findall(note))


def only_number(note: str) -> int | None:
    """The number of a form that serves just one. Such a form need not show it."""
    found = _SINGLE.search(note)
    return int(found[1]) if found else None


def is_general(form: str) -> bool:
    """Whether it serves many numbers, and so is the best guess where the number is not known."""
    return not form or form.endswith("…")


def hides_count(form: str, plural: str) -> bool:
    """Whether a form does without a placeholder of the plural, as `One file` does."""
    return len(placeholders(form)) < len(placeholders(plural))


def placeholders(text: str) -> list[str]:
    tokens = tokenize(text, "und")
    return [
        token.surface
        for token in tokens
        if token.kind is Kind.PLACEHOLDER and not token.surface.startswith(("&", "\\", "''", "%%"))
    ]
