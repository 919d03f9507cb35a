"""Term bases in the XML that MultiTerm exports. Each concept is renamed into TBX, and read as that.

Its fields have whatever names the term base's owner gave them.
"""

from collections import Counter
from collections.abc import Iterator

from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.grammar import read_gender, read_part_of_speech
from redraft.formats.memories.headings import plain
from redraft.formats.memories.statuses import read_status
from redraft.formats.memories.tbx import read_concepts
from redraft.formats.unit import Unit
from redraft.formats.xml import XML_LANG, Element, stream

_LEVELS = {"languageGrp": "langSet", "termGrp": "tig"}
# TBX's name for a field, by how its own name ends.
_FIELDS = {"note": "note", "notes": "note", "comment": "note", "comments": "note"}
_FIELDS |= {
    "status": "status",
    "usage": "status",
    "pos": "partOfSpeech",
    "wordclass": "partOfSpeech",
}


def read_multiterm(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    concepts = (_as_tbx(concept, languages) for concept in stream(file, "conceptGrp"))
    return read_concepts(concepts, languages, skipped)


def _as_tbx(concept: Element, languages: Languages) -> Element:
    for language in concept.iterfind("languageGrp/language"):
        name = language.get("type", "")
        next(language.iterancestors()).set(
            XML_LANG, language.get("lang") or languages.named(name) or name
        )
    for field in concept.iter("descrip"):
        level = next(field.iterancestors("termGrp", "languageGrp", "conceptGrp"))
        field.set("type", _kind(field.get("type", ""), field.text or "", level.tag == "termGrp"))
    for level in list(concept.iter(*_LEVELS)):
        level.tag = _LEVELS[str(level.tag)]
    return concept


def _kind(name: str, value: str, is_of_term: bool) -> str:
    """A term's field with a name in another language is known by the value that was picked."""
    if known := _FIELDS.get(plain(name)):
        return known if known != "status" or read_status(value) else "note"
    if is_of_term and len(value) > 1:
        if read_status(value) in ("preferred", "admitted", "forbidden") and len(value) > 3:
            return "status"
        if read_gender(value) and len(value) > 4:
            return "gender"
        if read_part_of_speech(value):
            return "partOfSpeech"
    return name
