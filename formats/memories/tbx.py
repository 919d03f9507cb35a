"""Term bases in TBX, both the 2008 (`martif`) and the 2019 (`tbx`) spelling."""

from collections import Counter
from collections.abc import Iterator

from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.unit import OTHER_LANGUAGES, UNCONFIRMED, Unit
from redraft.formats.xml import XML_LANG, Element, local_name, stream

_STATUS = {"administrativestatus", "normativeauthorization", "usagestatus", "status"}
_BANNED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")


def read_tbx(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    """One pair for each concept: its preferred term in each language, or else its first."""
    for concept in stream(file, "termEntry", "conceptEntry"):
        terms: dict[str, list[Element]] = {}
        for section in concept.iter("{*}langSet", "{*}langSec"):
            code = section.get(XML_LANG) or section.get("lang", "")
            terms.setdefault(code, []).extend(section.iter("{*}term"))
        if not (pair := languages.pick(terms)):
            skipped[OTHER_LANGUAGES] += 1
            continue
        source, target = (_best(terms[code]) for code in pair)
        if source is None or target is None:
            skipped[UNCONFIRMED] += 1
        else:
            yield Unit(source, target, line=concept.sourceline or 0, term=True)


def _best(terms: list[Element]) -> str | None:
    allowed = [term for term in terms if not _status(term).startswith(_BANNED)]
    if not allowed:
        return None if terms else ""
    best = max(allowed, key=lambda term: _status(term).startswith("preferred"))
    lines = "".join(map(str, best.itertext())).splitlines()
    return " ".join(line.strip() for line in lines).strip()


def _status(term: Element) -> str:
    for sibling in term.itersiblings():
        for note in sibling.iter("{*}termNote", "{*}descrip", "{*}administrativeStatus"):
            if note.get("type", local_name(note)).lower() in _STATUS:
                return "".join((note.text or "").lower().split())
    return ""
