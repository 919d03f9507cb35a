"""gettext catalogues (PO and POT)."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from redraft.formats.documents.plural_forms import hides_count
from redraft.formats.documents.po_entries import Entry, decode, parse
from redraft.formats.documents.po_plurals import Plurals
from redraft.formats.documents.segment import Document, Edit, Segment
from redraft.formats.encoding import Text, line_end_of
from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.plausibility import are_copies
from redraft.formats.unit import EMPTY_SIDE, OTHER_LANGUAGES, UNCONFIRMED, Unit
from redraft.language.platforms import MSGID_LANGUAGE
from redraft.language.tags import matches, same_language, underscored


def read_po(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    entries = parse(file, decode(file))
    header = _header(entries)
    msgstr_lang = _language(header, "Language", languages) or languages.target
    reverse = same_language(languages.target, MSGID_LANGUAGE)
    reverse &= not matches(msgstr_lang, languages.target)
    reverse &= same_language(msgstr_lang, languages.source)
    msgid_lang = _language(header, "X-Source-Language", languages) or (
        languages.target if reverse else languages.source
    )
    plurals = Plurals.of(_field(header, "Plural-Forms"), msgstr_lang)
    for entry in _messages(entries):
        forms = [form for form in _segments(entry, plurals) if form.target.strip()]
        if not (pair := languages.pick({msgid_lang: None, msgstr_lang: None})):
            skipped[OTHER_LANGUAGES] += 1
        elif not forms:
            skipped[EMPTY_SIDE] += 1
        elif "fuzzy" in entry.flags:
            skipped[UNCONFIRMED] += 1
        else:
            singular, plural = entry.strings["msgid"], forms[0].source
            if plurals.count == 1 and singular != plural and not hides_count(singular, plural):
                forms.insert(0, replace(forms[0], source=singular))  # One form translates both.
            for index, form in enumerate(forms):
                unit = Unit(form.source, form.target, msgctxt=form.key, line=entry.line)
                if pair[0] == msgid_lang:
                    yield replace(unit, plural=index > 0, plural_form=form.plural_form)
                else:
                    yield replace(unit, plural=index > 0, source=unit.target, target=unit.source)


class PoDocument(Document):
    """Each plural form is a segment. An entry stays fuzzy until all of its forms are confirmed."""

    name = "PO"
    extensions = (".po", ".pot")
    media_type = "text/x-gettext-translation"

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        self._file, self._target_lang = file, target_lang
        self._text = decode(file)
        entries = parse(file, self._text)
        header = _header(entries)
        stated = _language(header, "Language", Languages(source_lang, target_lang))
        if stated and not same_language(stated, target_lang):
            cause = f"its header says Language: {_field(header, 'Language')}"
            raise file.error(f"is not {source_lang} to {target_lang}: {cause}")
        self._plurals = Plurals.of(_field(header, "Plural-Forms"), target_lang)
        self.segments = [
            segment for entry in _messages(entries) for segment in _segments(entry, self._plurals)
        ]
        # `msgen` starts each target as a copy of its source.
        pairs = [(segment.source, segment.target) for segment in self.segments if segment.target]
        if are_copies(pairs) and not same_language(source_lang, target_lang):
            self.segments = [
                replace(s, target="", confirmed=False) if s.source == s.target else s
                for s in self.segments
            ]

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        if not edits:
            return self._file.read()
        entries = parse(self._file, self._text)
        index = 0
        for entry in _messages(entries):
            count = len(_segments(entry, self._plurals))
            segments = {i: self.segments[i] for i in range(index, index + count)}
            index += count
            if not edits.keys().isdisjoint(segments):
                forms = [edits.get(i, Edit(s.target, s.confirmed)) for i, s in segments.items()]
                texts = [_frame(form.text, entry.strings["msgid"]) for form in forms]
                fuzzy = any(texts) and not all(form.confirmed and form.text for form in forms)
                entry.translate(texts, fuzzy=fuzzy)
        try:
            return self._dump(entries, self._text.codec)
        except UnicodeEncodeError:  # A translation has outgrown the old charset.
            return self._dump(entries, "UTF-8")

    def _dump(self, entries: list[Entry], charset: str) -> bytes:
        """Complete the header as `msginit` would: `msgfmt` refuses a template's placeholders."""
        old = new = _header(entries)
        if charset != self._text.codec or not re.search(r"charset=(?!CHARSET)", old):
            new = _with_field(new, "Content-Type", "text/plain; charset=UTF-8")
        if not _field(old, "Language") and not any(s.target for s in self.segments):
            new = _with_field(new, "Language", underscored(self._target_lang))
        if _field(old, "Plural-Forms") or any("msgid_plural" in e.strings for e in entries):
            new = _with_field(new, "Plural-Forms", self._plurals.rule)
        if not any(entry.is_header for entry in entries):
            entries[0].comments.insert(0, "\n")
            entries.insert(0, Entry(0, id_lines=['msgid ""\n'], strings={"msgid": ""}))
        if new != old:
            header = next(entry for entry in entries if entry.is_header)
            header.translate([new], fuzzy="fuzzy" in header.flags)
        return self._text._replace(codec=charset).encode(_joined(entries, self._text))


def blank_catalogue(template: File, lang: str) -> bytes:
    """What `msginit` makes of a template, or of the source language's own catalogue."""
    text = decode(template)
    entries = parse(template, text)
    for entry in _messages(entries):
        if any(entry.forms) or "fuzzy" in entry.flags:
            entry.translate([""] * len(entry.forms), fuzzy=False)
    for entry in filter(lambda it: it.is_header, entries):
        header = _with_field(entry.forms[0], "Language", lang.replace("-", "_"))
        header = _with_field(header, "Content-Type", "text/plain; charset=UTF-8")
        entry.translate(
            [_with_field(header, "Plural-Forms", Plurals.of("", lang).rule)], fuzzy=False
        )
    return _joined(entries, text).encode()


def _joined(entries: list[Entry], like: Text) -> str:
    text = "".join(line for e in entries for line in (*e.comments, *e.id_lines, *e.str_lines))
    return text.replace("\n", line_end_of(like.text))


def _segments(entry: Entry, plurals: Plurals) -> list[Segment]:
    """One for each of its forms."""
    msgid, plural = entry.strings["msgid"], entry.strings.get("msgid_plural")
    forms = [(msgid, entry.note)]
    if plural is not None:
        count = max(len(entry.forms), plurals.count) if any(entry.forms) else plurals.count
        forms = [
            (plurals.source(n, msgid, plural), f"{plurals.name(n)}\n{entry.note}".strip())
            for n in range(count)
        ]
    sure = "fuzzy" not in entry.flags
    return [
        Segment(source, target, confirmed=sure and bool(target), note=note, key=entry.key)
        for (source, note), target in zip(forms, entry.forms + [""] * len(forms), strict=False)
    ]


def _messages(entries: list[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if entry.strings.get("msgid", "").strip())


def _header(entries: list[Entry]) -> str:
    return next((entry.forms[0] for entry in entries if entry.is_header), "")


def _field(header: str, name: str) -> str:
    line = re.search(rf"^{name}:(.*)", header, re.M)
    return line[1].strip() if line and line[1].strip() not in ("LANGUAGE", "LL") else ""


def _language(header: str, name: str, languages: Languages) -> str:
    """The field should hold a code, but people also write `German` or `Deutsch <de@li.org>`."""
    stated = _field(header, name).partition("<")[0].strip()
    return "" if stated == "LANGUAGE" else languages.named(stated) or stated


def _with_field(header: str, name: str, value: str) -> str:
    if _field(header, name) == value:
        return header
    changed, count = re.subn(rf"(?m)^{name}:.*", lambda _: f"{name}: {value}", header)
    return changed if count else f"{header.rstrip()}\n{name}: {value}\n".lstrip()


def _frame(msgstr: str, msgid: str) -> str:
    """`msgfmt` insists that both, or neither, begin with a line break; and the same for the end."""
    if not msgstr.strip():
        return msgstr
    if msgstr.startswith("\n") != msgid.startswith("\n"):
        msgstr = "\n" + msgstr if msgid.startswith("\n") else msgstr.lstrip("\n")
    if msgstr.endswith("\n") != msgid.endswith("\n"):
        msgstr = msgstr + "\n" if msgid.endswith("\n") else msgstr.rstrip("\n")
    return msgstr
