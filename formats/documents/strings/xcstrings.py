"""Xcode's string catalogs, which hold all languages in one file. The target's is added to it."""

import json
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.segment import Document, Edit, Segment
from redraft.formats.documents.strings.json import read_json
from redraft.formats.documents.strings.plurals import Wanted, is_plural, target_forms
from redraft.formats.file import File
from redraft.language.tags import is_same_locale, subtags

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
            self._target_lang = _own_code(self._strings, stated.text, self._locales.target)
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
            languages = string.get("localizations", {}) | {self._target_lang: target}
            string = string | {"localizations": languages}
            text = json.dumps(string, **_AS_XCODE)
            indent = skeleton.indent_at(entry.key_span.start) or skeleton.newline
            skeleton.replace(entry.span, text.replace("\n", indent))
        return skeleton.write() if edits else self._file.read()

    def _translated(self) -> Iterator[tuple[_Object, _Object, list[tuple[Segment, _Object]]]]:
        """Each string, its complete target, and its segments with their places in that target."""
        for entry, string in zip(self._entries, self._strings, strict=True):
            languages = string.get("localizations", {})
            source = languages.get(self._source_lang) or {"stringUnit": {"value": entry.key}}
            target = deepcopy(languages.get(self._target_lang, {}))
            forms = self._forms(source, target, [entry.key], [string.get("comment", "")])
            yield string, target, list(forms) if string.get("shouldTranslate", True) else []

    def _forms(
        self, source: _Object, target: _Object, path: list[str], notes: list[str]
    ) -> Iterator[tuple[Segment, _Object]]:
        """`path` is the string's key, and then the device or substitution that this part is for."""
        # The target may vary by number or device where the source does not.
        varied = source.get("variations") or {
            kind: dict.fromkeys(cases, source)
            for kind, cases in target.get("variations", {}).items()
        }
        if not varied and (text := _text(source)).strip():
            unit = target.setdefault("stringUnit", {"state": "new", "value": text})
            done = unit["value"] if unit["state"] != "new" else ""
            note = "\n".join(filter(None, [path[0] if path[0] != text else "", *notes]))
            yield (
                Segment(text, done, unit["state"] == "translated", note, key="|==|".join(path)),
                unit,
            )
        for kind, cases in varied.items():
            wanted = {case: Wanted(f"For the {kind} {case}", case) for case in cases}
            if kind == "plural" and is_plural(cases):
                wanted = target_forms({c: _text(form) for c, form in cases.items()}, self._locales)
            for case, (name, origin) in wanted.items():
                form = target.setdefault("variations", {}).setdefault(kind, {}).setdefault(case, {})
                below = path if kind == "plural" else [*path, f"{kind}.{case}"]
                yield from self._forms(cases[origin], form, below, [*notes, name])
        for name, part in source.get("substitutions", {}).items():
            settings = {field: value for field, value in part.items() if field != "variations"}
            form = target.setdefault("substitutions", {}).setdefault(name, settings)
            below = [*path, f"substitutions.{name}"]
            yield from self._forms(part, form, below, [*notes, f"Stands for %#@{name}@"])


def _text(form: _Object) -> str:
    return str(form.get("stringUnit", {}).get("value", ""))


def _own_code(strings: list[_Object], source: str, target: str) -> str:
    """What the catalog calls the target: it may have `zh-Hans` for `zh-CN`, or `nb` for `no`."""
    codes = dict.fromkeys(code for string in strings for code in string.get("localizations", {}))
    fitting = [code for code in codes if code != source and is_same_locale(code, target)]
    return next(
        (code for code in fitting if subtags(code) == subtags(target)), [*fitting, target][0]
    )
