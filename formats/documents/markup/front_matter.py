"""The fields at the top of a Markdown file that readers see. The others configure the site."""

import json
import re
import tomllib

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton

SHOWN = {"title", "subtitle", "description", "summary", "excerpt", "abstract", "sidebar_label"}
TOML = re.compile(r"(?s)\+\+\+\s(.*?[\r\n])\+\+\+(?=\s|\Z)")

_STRING = r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?>[^"\\\n]|\\.)*+"|'[^'\n]*+\''''
# Strings and comments are passed over whole, so that nothing in them is taken for a field.
_PART = re.compile(
    rf"""^[ \t]*(?:["']?([\w-]+)["']?[ \t]*=[ \t]*({_STRING})|(\[\[?[\w. -]+\]))"""
    rf"|{_STRING}|#[^\n]*",
    re.DOTALL | re.MULTILINE,
)


def add_toml_fields(skeleton: Skeleton, span: Span) -> None:
    """Python's parser gives their values, but keeps no places."""
    text = skeleton[span]
    try:
        values = tomllib.loads(re.sub(r"\r(?!\n)", "\n", text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise skeleton.file.error(f"broken TOML in its front matter: {error}") from None
    for part in _PART.finditer(text.replace("\r", "\n")):
        if part[3]:
            return  # The fields below a table's heading are that table's.
        if part[1] in SHOWN and isinstance(value := values.get(part[1]), str):
            place = Span(span.start + part.start(2), span.start + part.end(2))
            skeleton.add_string(place, value, _quote, note=part[1])


def _quote(text: str) -> str:
    """JSON's strings are TOML's too, but for one control character."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")
