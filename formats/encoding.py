"""How a file spelled its text, so that it can be written back in the same way."""

import codecs
import json


def codec_of(data: bytes, stated: str) -> str:
    """The one that a byte-order mark names, or else the stated one. It reads a mark as U+FEFF."""
    found = json.detect_encoding(data)
    if found in ("utf-16", "utf-32"):
        return f"{found}-{'le' if data.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    return stated if found == "utf-8" else found.removesuffix("-sig")


def line_end_of(text: str) -> str:
    """The one that most of its lines have."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)


def join_surrogates(text: str) -> str:
    """Escapes spell an emoji as two halves. A half on its own becomes U+FFFD."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
