"""Which of the files to import are a document and its translation."""

from collections import defaultdict
from collections.abc import Sequence

import regex

from redraft.formats.detection import holds_pairs
from redraft.formats.file import File
from redraft.formats.xml import local_name, root_of
from redraft.language.tags import IN_A_NAME, same_language

_CODE = regex.compile(rf"(?i)(?<![\p{{L}}\p{{N}}]){IN_A_NAME}(?![\p{{L}}\p{{N}}])")
WORKBOOKS = (".xlsx", ".xlsm")  # Each is a table of pairs, unless the names say otherwise.


def is_document(file: File) -> bool:
    """Whether it is in a format with one language, other than plain text."""
    if file.suffix == ".xml":
        return local_name(root_of(file)) == "resources"
    if holds_pairs(file):
        return False
    # The parsers of documents are slow to load, and importing a memory needs none of them.
    from redraft.formats.documents.core.monolingual import Monolingual
    from redraft.formats.documents.opening import EXTENSIONS
    from redraft.formats.documents.plain import PlainDocument

    format = EXTENSIONS.get(file.suffix, PlainDocument)
    return issubclass(format, Monolingual) and format is not PlainDocument


def pair_documents(
    files: Sequence[File], languages: tuple[str, str]
) -> tuple[list[tuple[File, File]], list[File]]:
    """The pairs, and the other files.

    Two documents pair if their paths differ by a language code alone, as `a.docx` and `a.de.docx`
    or `en/a.json` and `de/a.json` do. If just two are left, the first is the source.
    """
    documents = [file for file in files if is_document(file)]
    groups: defaultdict[str, list[File]] = defaultdict(list)
    for file in documents:
        bare = _CODE.sub(lambda code: "" if _side(code[1], languages) else code[0], file.name)
        groups[regex.sub(r"[\W_]", "", bare)].append(file)

    def lean(file: File) -> int:
        return sum(_side(code[1], languages) for code in _CODE.finditer(file.name))

    found = [group for group in groups.values() if len(group) == len({*map(lean, group)}) == 2]
    left = [f for f in documents if f.suffix not in WORKBOOKS and not any(f in g for g in found)]
    found += [left] if len(left) == 2 else []
    pairs = [(source, target) for source, target in (sorted(group, key=lean) for group in found)]
    return pairs, [file for file in files if not any(file in pair for pair in pairs)]


def _side(code: str, languages: tuple[str, str]) -> int:
    """-1 for the source's code, 1 for the target's, and 0 for any other word."""
    return same_language(code, languages[1]) - same_language(code, languages[0])
