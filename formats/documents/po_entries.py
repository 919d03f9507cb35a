"""The entries of a PO file, each with the lines that it was written on.

polib's own parser keeps no layout, so saving through it would rewrap a whole catalogue, and it
takes a file that is cut off in mid-string for a good one.
"""

import io
import re
from collections import Counter
from dataclasses import dataclass, field

import polib

from redraft.formats.documents.po_escapes import escape_controls, unescape
from redraft.formats.encoding import Text
from redraft.formats.file import File
from redraft.formats.limits import reached

_STRING = re.compile(
    r'(?=.)(msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)?\s*(?:"((?>[^"\\]|\\.)*+)")?'
)
_CHARSET = re.compile(
    rb'^(?:msgstr )?"[^\n]{0,999}?Content-Type:[^\n]{0,99}?charset=([\w.:-]+)', re.M
)


@dataclass(slots=True)
class Entry:
    line: int
    comments: list[str] = field(default_factory=list)  # With blank lines and obsolete entries.
    id_lines: list[str] = field(default_factory=list)
    str_lines: list[str] = field(default_factory=list)
    strings: dict[str, str] = field(default_factory=dict)  # By keyword.
    key: str = ""  # What tells it from the other entries with its msgid, or its plural.

    @property
    def is_header(self) -> bool:
        return self.strings.get("msgid") == "" and "msgctxt" not in self.strings

    @property
    def forms(self) -> list[str]:
        return [text for keyword, text in self.strings.items() if keyword.startswith("msgstr")]

    @property
    def flags(self) -> list[str]:
        lines = (line[2:] for line in self.own_comments() if line.startswith("#,"))
        return [flag for line in lines for flag in re.findall(r"[^,\s][^,]*", line.strip())]

    @property
    def note(self) -> str:
        remarks = [line[2:].strip() for line in self.own_comments() if line[:2] in ("#.", "# ")]
        remarks += [flag for flag in self.flags if flag.startswith("max-length:")]  # Weblate's.
        return "\n".join(filter(None, [self.strings.get("msgctxt"), *remarks]))

    def translate(self, forms: list[str], *, fuzzy: bool) -> None:
        plural = "msgid_plural" in self.strings
        entry = polib.POEntry(
            msgid_plural="s" * plural,
            msgstr=forms[0],
            msgstr_plural=dict(enumerate(forms)) if plural else {},
        )
        lines = str(entry)[str(entry).index("msgstr") :]
        self.str_lines = [escape_controls(lines, "".join(self.id_lines + self.str_lines))]
        if fuzzy != ("fuzzy" in self.flags):
            self._set_flags(["fuzzy"] * fuzzy + [flag for flag in self.flags if flag != "fuzzy"])

    def own_comments(self) -> list[str]:
        """Those before an obsolete entry belong to it."""
        last = max((i for i, line in enumerate(self.comments) if line.startswith("#~")), default=-1)
        return self.comments[last + 1 :]

    def _set_flags(self, flags: list[str]) -> None:
        own = self.own_comments()
        kept = [line for line in own if not line.startswith(("#,", "#|"))]
        previous = [line for line in own if line.startswith("#|") and "fuzzy" in flags]
        added = [f"#, {', '.join(flags)}\n"] if flags else []
        self.comments[len(self.comments) - len(own) :] = kept + added + previous


def decode(file: File) -> Text:
    """In the charset that its header names."""
    stated = _CHARSET.search(file.read())
    return file.text(stated[1].decode() if stated and stated[1] != b"CHARSET" else None)


def parse(file: File, text: Text) -> list[Entry]:
    """All entries. Comments after the last message make one without strings."""
    entries = [Entry(1)]
    parts: list[dict[str, list[str]]] = [{}]
    keyword = ""
    for number, line in enumerate(io.StringIO(text.text, newline=None), 1):
        content = line.strip()
        string = _STRING.fullmatch(content)
        if not string and not content.startswith(("#", "domain ")) and content:
            raise file.unreadable(
                'broken or incomplete PO: expected a keyword and a "string"', number
            )
        if entries[-1].str_lines and (not string or string[1] in ("msgctxt", "msgid")):
            reached(len(entries), file.name)
            entries.append(Entry(number))
            parts.append({})
            keyword = ""
        entry = entries[-1]
        if not string:
            (entry.id_lines or entry.comments).append(line)
            continue
        keyword = string[1] or keyword
        orphan = keyword not in ("msgctxt", "msgid") and "msgid" not in parts[-1]
        if orphan or string[1] in parts[-1]:
            raise file.error(f"broken PO: {keyword or 'this string'} is out of place", number)
        entry.line = entry.line if entry.id_lines else number
        (entry.str_lines if keyword.startswith("msgstr") else entry.id_lines).append(line)
        pieces = parts[-1].setdefault(keyword, [])
        pieces += [] if string[2] is None else [string[2]]  # It may follow on the next line.
    if entries[-1].id_lines and not (entries[-1].str_lines and pieces):
        raise file.error("broken or incomplete PO: this msgid has no msgstr", entries[-1].line)
    for entry, strings in zip(entries, parts, strict=True):
        entry.strings = {
            name: unescape("".join(part), text.codec) for name, part in strings.items()
        }
    shared = {entry.strings.get("msgid") for entry in entries if "msgctxt" in entry.strings}
    plurals = Counter(entry.strings.get("msgid_plural") for entry in entries)
    for entry in entries:
        is_shared = entry.strings.get("msgid") in shared
        entry.key = entry.strings.get("msgctxt", "(no msgctxt)" if is_shared else "")
        plural = entry.strings.get("msgid_plural")
        if plural and plurals[plural] > 1 and not entry.key:
            entry.key = entry.strings["msgid"]
    return entries
