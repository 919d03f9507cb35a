"""How a file spelled its text, so that it can be written back in the same way."""

from typing import NamedTuple

MARK = "\ufeff"
# What Windows and older Macs save in, by names that both Python and browsers know.
CODE_PAGES = [f"windows-{number}" for number in (1252, 1250, 1251, *range(1253, 1259))]
CODE_PAGES += ["tis-620", "ms932", "gbk", "big5", "euc-kr", "macintosh"]


class Text(NamedTuple):
    """What `File.text` has read."""

    text: str
    codec: str  # To write it in.
    mark: str  # Its byte-order mark, if it had one.

    def encode(self, text: str, errors: str = "strict") -> bytes:
        return (self.mark + text).encode(self.codec, errors)


def line_end_of(text: str) -> str:
    """The one that most of its lines have."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)


def join_surrogates(text: str) -> str:
    """Escapes spell an emoji as two halves. A half on its own becomes U+FFFD."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
