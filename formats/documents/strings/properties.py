"""Java's resource bundles."""

import re
from functools import partial

import javaproperties

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings.fallback import FallbackDocument
from redraft.formats.file import File

UNDOUBLED = "Its apostrophes are not doubled, though MessageFormat may read it"  # A note.

_BREAK = r"\\(?>\r\n?|\n)[ \t\f]*+"
_GAP = rf"(?>[ \t\f]|{_BREAK})*+"
KEY = re.compile(rf"{_GAP}(?>{_BREAK}|\\.|[^\\=: \t\f\r\n])*+{_GAP}[=:]?{_GAP}")
_ARGUMENT = re.compile(r"\{\d+[,}]")
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\f": r"\f"})


class PropertiesDocument(FallbackDocument):
    name = "Java properties"
    extensions = (".properties",)
    media_type = "text/plain"

    @classmethod
    def _declared_encoding(cls, file: File) -> str | None:
        """The format's own rule since Java 9: what is not valid UTF-8 is Latin-1."""
        data = file.read()
        is_utf8 = data.decode(errors="ignore").encode() == data
        return None if is_utf8 or file.encoding else "latin-1"

    def _read(self, skeleton: Skeleton) -> None:
        # Escapes are safe in every version of Java, so only a file in UTF-8 goes without.
        as_ascii = skeleton.original.codec == "latin-1" or skeleton.text.isascii()
        comments: list[str] = []
        start = 0
        try:
            for line in javaproperties.parse(skeleton.text):
                if isinstance(line, javaproperties.KeyValue) and (key := KEY.match(line.source)):
                    # MessageFormat, which fills in arguments, needs each apostrophe doubled.
                    is_format = bool(_ARGUMENT.search(line.value))
                    doubles = is_format and "'" not in line.value.replace("''", "")
                    end = start + len(line.source.rstrip("\r\n"))
                    self.messages.append(Span(start, end))
                    skeleton.add_string(
                        Span(start + key.end(), end),
                        line.value.replace("''", "'") if doubles else line.value,
                        partial(_escape, as_ascii, doubles),
                        key=line.key,
                        note="\n".join(comments + [UNDOUBLED] * (is_format and not doubles)),
                    )
                is_comment = isinstance(line, javaproperties.Comment)
                comments += [line.source.strip().lstrip("#! ")]
                comments = comments if is_comment else []
                start += len(line.source)
        except javaproperties.InvalidUEscapeError as error:
            raise skeleton.error(
                f"{error.escape} is no escape: \\u needs four hex digits", start
            ) from None


def _escape(as_ascii: bool, doubles: bool, text: str) -> str:
    text = (text.replace("'", "''") if doubles else text).translate(_ESCAPES)
    text = re.sub(r"\A[ =:]", r"\\\g<0>", text)
    if as_ascii:
        return re.sub(r"[^ -~]+", lambda found: javaproperties.escape(found[0]), text)
    return text
