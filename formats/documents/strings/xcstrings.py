"""Xcode's string catalogs, which hold all languages in one file. The target's is added to it."""

import json
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from redraft.formats.documents.core.locales import CATEGORIES, Locales
from redraft.formats.documents.core.skeleton import Skeleton, unpacked
from redraft.formats.documents.segment import Document, Edit, Segment
from redraft.formats.documents.strings.json import read_json
from redraft.formats.file import File

_Object = dict[str, Any]

_AS_XCODE: _Object = {
    "ensure_ascii": False,
    "indent": 2,
    "separators": (",", " : "),
    "sort_keys": True,
}


class StringCatalogDocument(Document):
    name = "Xcode string catalog"
    extensions = (".xcstrings",)
    media_type = "application/json"

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        self._file, self._locales = file, Locales(source_lang, target_lang)
        skeleton = Skeleton(file)
        root = read_json(skeleton)
        stated, strings = root.child("sourceLanguage"), root.child("strings")
        if not (stated and stated.text and strings):
            raise file.error("is no string catalog: it lacks sourceLanguage or strings")
        if not self._locales.is_source(stated.text):
            raise file.error(f"is not {source_lang} to {target_lang}: its source is {stated.text}")
        self._source_lang, self._entries = stated.text, strings.children
        try:
            self._strings = [json.loads(skeleton[entry.span]) for entry in self._entries]
            self.segments = [segment for *_, forms in self._translated() for segment, _ in forms]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise file.error("is no string catalog as Xcode writes them") from None

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        skeleton = Skeleton(self._file)
        index = 0
        for entry, (string, target, forms) in zip(self._entries, self._translated(), strict=True):
            changes = [edits.get(index + n) for n in range(len(forms))]
            index += len(forms)
            if not any(changes):
                continue
            for (_, unit), edit in zip(forms, changes, strict=True):
                if edit:
                    state = "translated" if edit.confirmed else "needs_review"
                    unit.update(
                        state=state if edit.text else "new", value=edit.text or unit["value"]
                    )
            languages = string.get("localizations", {}) | {self._locales.target: target}
            string = string | {"localizations": languages}
            text = json.dumps(string, **_AS_XCODE)
            indent = skeleton.indent_at(entry.key_span.start) or skeleton.newline
            skeleton.replace(entry.span, text.replace("\n", indent))
        return skeleton.write() if edits else unpacked(self._file)

    def _translated(self) -> Iterator[tuple[_Object, _Object, list[tuple[Segment, _Object]]]]:
        """Each string, its complete target, and its segments with their places in that target."""
        for entry, string in zip(self._entries, self._strings, strict=True):
            languages = string.get("localizations", {})
            source = languages.get(self._source_lang) or {"stringUnit": {"value": entry.key}}
            target = deepcopy(languages.get(self._locales.target, {}))
            forms = self._forms(source, target, entry.key, [string.get("comment", "")])
            yield string, target, list(forms) if string.get("shouldTranslate", True) else []

    def _forms(
        self, source: _Object, target: _Object, key: str, notes: list[str]
    ) -> Iterator[tuple[Segment, _Object]]:
        # The target may vary by number or device where the source does not.
        varied = source.get("variations") or {
            kind: dict.fromkeys(cases, source)
            for kind, cases in target.get("variations", {}).items()
        }
        if not varied and (text := source.get("stringUnit", {}).get("value", "")).strip():
            unit = target.setdefault("stringUnit", {"state": "new", "value": text})
            done = unit["value"] if unit["state"] != "new" else ""
            note = "\n".join(filter(None, [key if key != text else "", *notes]))
            yield Segment(text, done, unit["state"] == "translated", note, key=key), unit
        for kind, cases in varied.items():
            usages = {case: f"For the {kind} {case}" for case in cases}
            if kind == "plural":
                kept = self._locales.plurals.keys() | (cases.keys() & {"zero"})
                usages = {c: self._locales.plurals.get(c, "") for c in CATEGORIES if c in kept}
            for case, usage in usages.items():
                form = target.setdefault("variations", {}).setdefault(kind, {}).setdefault(case, {})
                yield from self._forms(
                    cases.get(case) or cases["other"], form, key, [*notes, usage]
                )
        for name, part in source.get("substitutions", {}).items():
            settings = {field: value for field, value in part.items() if field != "variations"}
            form = target.setdefault("substitutions", {}).setdefault(name, settings)
            yield from self._forms(part, form, key, [*notes, f"Stands for %#@{name}@"])
