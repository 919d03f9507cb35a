"""Telling a file's format from its name, and for XML from its root element."""

from typing import Literal

from redraft.formats.file import File
from redraft.formats.xml import local_name, root_of

Format = Literal[
    "TMX", "SDLTM", "package", "XLIFF", "TBX", "MultiTerm", "PO", "JSONL", "Excel", "table", "text"
]

_BY_SUFFIX: dict[str, Format] = {
    ".sdltm": "SDLTM",
    ".sdlppx": "package",
    ".sdlrpx": "package",
    ".mqxlz": "package",
    ".po": "PO",
    ".pot": "PO",
    ".jsonl": "JSONL",
    ".ndjson": "JSONL",
    ".xlsx": "Excel",
    ".xlsm": "Excel",
    ".csv": "table",
    ".tsv": "table",
}
_XML_PAIRS = ("xlf", "xliff", ".tmx", ".tbx")
_BY_ROOT: dict[str, Format] = {
    "mtf": "MultiTerm",
    "tmx": "TMX",
    "xliff": "XLIFF",
    "martif": "TBX",
    "tbx": "TBX",
}
# What a file that cannot be read is, and what to do about it.
_REFUSED = {
    "in an old or closed format; save it as .docx": ".doc .dot .rtf .pages .wpd .mobi .azw3",
    "in an old or closed format; save it as .pptx": ".ppt .pps .key",
    "in an old or closed format; save it as .xlsx": ".xls .xlsb .numbers",
    "an image, whose text is not read": ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .psd",
    "sound or video; give its subtitles as .srt or .vtt": ".mp3 .wav .mp4 .mov .mkv .webm",
    "an archive; unpack it, and give the files in it": ".zip .rar .7z .tar .tgz .bz2 .xz .jar",
    "a package of another tool; convert it to XLIFF": ".idml .icml .indd .mif .xlz .ttx .txml",
    "a term base of another tool; export it as MultiTerm XML or TBX": ".sdltb",
    "a compiled catalogue; convert it to PO": ".mo .gmo .qm",
    "a document whose markup is not read; convert it to Markdown, HTML or .docx": (
        ".rst .adoc .asciidoc .tex .ltx .typ .org .textile .pod .texi .texinfo .wiki .mediawiki "
        ".rmd .qmd .ipynb .dita .ditamap .docbook .dbk .fb2 .mht .mhtml .eml .fodt"
    ),
    "a kind of subtitles that is not read; convert it to .srt, .vtt or .ass": (
        ".sbv .ttml .dfxp .itt .smi .sami .sub .scc .stl .lrc"
    ),
    "structured text that is not read; export its strings as PO, XLIFF or JSON": (
        ".toml .ini .cfg .json5 .plist .storyboard .xib .xaml .ui .rc .wxl .dtd .desktop .svg .rpy"
    ),
    "program code or a template; export its strings as PO, XLIFF or JSON": (
        ".js .mjs .jsx .tsx .vue .svelte .astro .php .py .rb .java .kt .swift .cs .go .rs .cpp "
        ".lua .dart .css .sql .erb .twig .jinja .j2 .hbs .liquid .njk .jsp .aspx .cshtml .mjml"
    ),
}
_BY_REFUSED_SUFFIX = {suffix: what for what, names in _REFUSED.items() for suffix in names.split()}


def holds_pairs(file: File) -> bool:
    """Whether its name alone says that it has two languages. A workbook may have just one."""
    return file.suffix.endswith(_XML_PAIRS) or _BY_SUFFIX.get(file.suffix, "Excel") != "Excel"


def detect_format(file: File) -> Format:
    if file.suffix.endswith((*_XML_PAIRS, ".xml")):
        root = root_of(file)
        if (name := local_name(root).lower()) not in _BY_ROOT:
            raise file.error(
                f"is not TMX, XLIFF, TBX or MultiTerm XML: it starts with <{name}>", root.sourceline
            )
        return _BY_ROOT[name]
    if what := _BY_REFUSED_SUFFIX.get(file.suffix):
        raise file.error(f"is {what}")
    return format_by_name(file)


def format_by_name(file: File) -> Format:
    return _BY_SUFFIX.get(file.suffix, "text")
