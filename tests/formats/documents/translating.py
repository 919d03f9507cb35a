"""Opening and translating a file in a line or two."""

import io
import zipfile

from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit


def opened(name, content, target="de"):
    return open_document(
        content if isinstance(content, bytes) else content.encode(), name, "en", target
    )


def sources(name, content, target="de"):
    return [segment.source for segment in opened(name, content, target).segments]


def shout(text):
    return "".join(part if TAG.fullmatch(part) else part.upper() for part in TAG.split(text))


def translated(name, content, change=shout, target="de"):
    """`change` is a function of each source, or the one translation of them all."""
    document = opened(name, content, target)
    texts = [change(s.source) if callable(change) else change for s in document.segments]
    written = document.write(dict(enumerate(map(Edit, texts))))
    return written if isinstance(content, bytes) else written.decode()


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return data.getvalue()


def part(data, name):
    return zipfile.ZipFile(io.BytesIO(data)).read(name).decode()
