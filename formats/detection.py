"""Telling a file's format from its name, and for XML from its root element."""

from typing import Literal

from redraft.formats.file import File
from redraft.formats.xml import local_name, root_of

Format = Literal["TMX", "XLIFF", "TBX", "PO", "JSONL", "Excel", "table", "text"]

_BY_SUFFIX: dict[str, Format] = {
    ".po": "PO",
    ".pot": "PO",
    ".jsonl": "JSONL",
    ".ndjson": "JSONL",
    ".xlsx": "Excel",
    ".xlsm": "Excel",
    ".csv": "table",
    ".tsv": "table",
}
_BY_ROOT: dict[str, Format] = {"tmx": "TMX", "xliff": "XLIFF", "martif": "TBX", "tbx": "TBX"}
_SAVE_AS = {
    "XLIFF": (".doc", ".docx", ".odt", ".rtf", ".pdf", ".pptx", ".idml", ".sdlppx", ".mqxlz"),
    "TMX": (".sdltm",),
    "TBX": (".sdltb",),
    "xlsx": (".xls", ".ods", ".numbers"),
    "PO": (".mo",),
    "JSON Lines (.jsonl)": (".json",),
}


def detect_format(file: File) -> Format:
    if file.suffix.endswith(("xlf", "xliff", ".tmx", ".tbx", ".xml")):
        root = root_of(file)
        if (name := local_name(root).lower()) not in _BY_ROOT:
            raise file.error(f"is not TMX, XLIFF or TBX: it starts with <{name}>", root.sourceline)
        return _BY_ROOT[name]
    for better, suffixes in _SAVE_AS.items():
        if file.suffix in suffixes:
            raise file.error(f"{file.suffix} files are not read; convert it to {better}")
    return _BY_SUFFIX.get(file.suffix, "text")
