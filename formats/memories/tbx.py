"""Term bases in TBX, both the 2008 (`martif`) and the 2019 (`tbx`) spelling."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from lxml import etree

from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.grammar import read_gender, read_part_of_speech, spelled_out
from redraft.formats.memories.headings import plain
from redraft.formats.memories.statuses import read_flag, read_status, status_in
from redraft.formats.unit import OTHER_LANGUAGES, OURS, UNCONFIRMED, Unit
from redraft.formats.xml import UNWRITABLE, XML_LANG, XML_SPACE, Element, local_name, stream
from redraft.language.tags import matches

_STATUS = ("administrativestatus", "normativeauthorization", "usagestatus", "status")
_NOTES = ("note", "definition", "explanation", "usagenote", "descrip")
# The flags that tools have for a term that stays as it is, with the value that says so.
_TRANSLATE = dict.fromkeys(("translationneeded", "translationnote", "translatable"), False)
_TRANSLATE |= dict.fromkeys(("donottranslate", "dnt", "untranslatable"), True)
_EXPORTED = ("workspace", "changed")
_LEVELS = {"langSet", "langSec", "tig", "ntig", "termSec"}  # Within a concept.

Facts = list[tuple[str, str]]  # The plain type and the text of what is said at one level.


@dataclass(frozen=True, slots=True)
class _Term:
    text: str
    facts: Facts  # Its language's, and then its own.

    @property
    def status(self) -> str:
        return next((read_status(text) or "" for kind, text in self.facts if kind in _STATUS), "")


def read_tbx(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    return read_concepts(stream(file, "termEntry", "conceptEntry"), languages, skipped)


def read_concepts(
    concepts: Iterable[Element], languages: Languages, skipped: Counter[str]
) -> Iterator[Unit]:
    """For each concept, one sense: its best source and target, and any forbidden targets."""
    for concept in concepts:
        terms: dict[str, list[_Term]] = {}
        for section in concept.iter("{*}langSet", "{*}langSec"):
            code = section.get(XML_LANG) or section.get("lang", "")
            terms.setdefault(code, []).extend(_terms(section))
        facts = list(_facts(concept))
        codes = [*terms, *_implied(terms, facts, languages)]
        if not (pair := languages.pick(codes)):
            skipped[OTHER_LANGUAGES] += 1
            continue
        units = list(_units(terms.get(pair[0], []), terms.get(pair[1], []), facts))
        if not units:
            skipped[UNCONFIRMED] += 1
        ours = {name: dict(facts).get(plain(OURS + name), "") for name in _EXPORTED}
        for unit in units:
            unit.line = concept.sourceline or 0
            unit.describe(ours, reverse=False)
            yield unit


def write_tbx(units: Iterable[Unit]) -> Iterator[bytes]:
    """In the 2008 spelling, which more tools read. Each term is a concept of its own."""
    yield (
        b'<?xml version="1.0" encoding="UTF-8"?>\n<martif type="TBX" xml:lang="en">\n'
        b"<martifHeader><fileDesc><sourceDesc><p>Redraft</p></sourceDesc></fileDesc>"
        b"</martifHeader>\n<text><body>\n"
    )
    for unit in units:
        concept = etree.Element("termEntry")
        for name in _EXPORTED:
            _add(concept, "admin", unit.properties()[name], OURS + name)
        if unit.source == unit.target:
            needed = "No" if unit.status == "untranslatable" else "Yes"
            _add(concept, "descrip", needed, "Translation needed")  # As Weblate reads it.
        _add(concept, "admin", str(unit.sense) if unit.sense > 1 else "", OURS + "sense")
        _add(concept, "admin", "no" if unit.enforced is False else "", OURS + "enforced")
        _add(concept, "descrip", unit.domain, "subjectField")
        _add(concept, "note", unit.note)
        part = spelled_out(unit.part_of_speech)
        if unit.source:
            section = etree.SubElement(concept, "langSet", {XML_LANG: unit.source_lang})
            case = "yes" if unit.match_case else "no"
            _add_term(section, unit.source, "preferred", caseSensitive=case, partOfSpeech=part)
            for synonym in unit.synonyms:
                _add_term(section, synonym, "admitted")
        else:
            _add(concept, "admin", unit.source_lang, OURS + "source-lang")
            _add(concept, "admin", "yes" if unit.match_case else "no", "caseSensitive")
        section = etree.SubElement(concept, "langSet", {XML_LANG: unit.target_lang})
        first = "deprecated" if unit.status == "forbidden" else "preferred"
        gender = spelled_out(unit.gender)
        _add_term(section, unit.target, first, partOfSpeech=part, grammaticalGender=gender)
        for variant in unit.variants:
            _add_term(section, variant, "admitted")
        yield etree.tostring(concept, encoding="UTF-8") + b"\n"
    yield b"</body></text>\n</martif>\n"


def _implied(terms: dict[str, list[_Term]], facts: Facts, languages: Languages) -> list[str]:
    """The other language of a concept that needs only one: a name, or a word never to write."""
    if len(terms) != 1:
        return []
    [(code, own)] = terms.items()
    if own and all(term.status == "forbidden" for term in own):
        stated = dict(facts).get(plain(OURS + "source-lang"), languages.source)
        return [stated] if matches(code, languages.target) else []
    return [languages.target] if _is_untranslatable(own, facts, "") else []


def _units(sources: list[_Term], targets: list[_Term], facts: Facts) -> Iterator[Unit]:
    source, target = _best(sources), _best(targets)
    if sources and not source:
        return
    source = source or _Term("", [])

    def unit(term: _Term) -> Unit:
        said = [*facts, *source.facts, *term.facts]
        notes = dict.fromkeys(text for kind, text in said if kind in _NOTES and text)
        sense = _first(facts, plain(OURS + "sense"))
        return Unit(
            source.text,
            term.text,
            term=True,
            is_concept=True,
            note="\n".join(notes),
            match_case=read_flag(_first(said, "casesensitive", "matchcase")),
            domain=_first(said, "subjectfield", "domain", "subject"),
            sense=int(sense) if sense.isdecimal() and len(sense) < 10 else 0,
            synonyms=_others(sources, source),
            gender=read_gender(_first(term.facts, "gender")),
            part_of_speech=read_part_of_speech(_first([*term.facts, *said], "partofspeech")),
            enforced=read_flag(_first(facts, plain(OURS + "enforced"))),
        )

    if _is_untranslatable([source, *filter(None, [target])], facts, target.text if target else ""):
        yield replace(unit(target or source), target=source.text, status="untranslatable")
    elif target:
        yield replace(unit(target), variants=_others(targets, target))
    for term in targets:
        if term.status == "forbidden":
            yield replace(unit(term), status="forbidden")


def _first(facts: Facts, *kinds: str) -> str:
    """A tool may put a prefix of its own before a kind."""
    return next((text for kind, text in facts if text and kind.endswith(kinds)), "")


def _others(terms: list[_Term], best: _Term) -> tuple[str, ...]:
    allowed = (term for term in terms if term.status in ("", "preferred", "admitted"))
    return tuple(term.text for term in allowed if term is not best)


def _is_untranslatable(terms: list[_Term], facts: Facts, target: str) -> bool:
    said = [*facts, *(fact for term in terms for fact in term.facts)]
    for kind, text in said:
        if kind in _TRANSLATE and (flag := read_flag(text)) is not None:
            return flag == _TRANSLATE[kind]
    # A remark counts only where there is no translation to contradict it.
    prose = (*_STATUS, *_NOTES) if terms and target in ("", terms[0].text) else _STATUS
    return any(kind in prose and status_in(text) == "untranslatable" for kind, text in said)


def _best(terms: list[_Term]) -> _Term | None:
    """The preferred one, or else the first that is not merely admitted."""
    ranks = ("preferred", "", "untranslatable", "admitted")
    allowed = [term for term in terms if term.status in ranks]
    return min(allowed, key=lambda term: ranks.index(term.status), default=None)


def _terms(section: Element) -> Iterator[_Term]:
    facts = list(_facts(section))
    for term in section.iter("{*}term"):
        group = next((e for e in term.iterancestors() if local_name(e) in _LEVELS), section)
        if text := _text(term):
            yield _Term(text, facts if group is section else [*facts, *_facts(group)])


def _facts(level: Element) -> Iterator[tuple[str, str]]:
    for child in level:
        name = local_name(child)
        if name.endswith("Grp"):
            yield from _facts(child)
        elif name and name != "term" and name not in _LEVELS:
            yield plain(child.get("type", name)), _text(child)


def _text(element: Element) -> str:
    """A line break is most often the file's own wrapping."""
    text = "".join(map(str, element.itertext()))
    if element.get(XML_SPACE) == "preserve":
        return text
    return " ".join(line.strip() for line in text.splitlines()).strip()


def _add(parent: Element, tag: str, text: str, type: str = "") -> None:
    if text:
        element = etree.SubElement(parent, tag, {"type": type} if type else {})
        element.text = UNWRITABLE.sub("", text)
        if _text(element) != element.text:
            element.set(XML_SPACE, "preserve")


def _add_term(section: Element, text: str, status: str, **notes: str) -> None:
    group = etree.SubElement(section, "tig")
    _add(group, "term", text)
    for type, value in {"administrativeStatus": f"{status}Term-admn-sts", **notes}.items():
        _add(group, "termNote", value, type)
