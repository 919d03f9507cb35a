"""Apple's `.stringsdict` files: property lists of strings that vary by number, device or width."""

from collections.abc import Iterator
from itertools import pairwise

from redraft.formats.documents.core.elements import Node, elements
from redraft.formats.documents.core.monolingual import XmlDocument
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape
from redraft.formats.documents.strings.plurals import Form, add_plural, is_plural
from redraft.text.tokens.tokenizer import Kind, tokenize

_FORMAT = "NSStringLocalizedFormatKey"  # The sentence around the variables.
_RULE, _VALUE_TYPE = "NSStringFormatSpecTypeKey", "NSStringFormatValueTypeKey"


class StringsDictDocument(XmlDocument):
    name = "Apple strings dictionary"
    extensions = (".stringsdict",)
    media_type = "application/xml"
    is_prose = False

    def _read(self, skeleton: Skeleton) -> None:
        root = next(elements(skeleton, {"plist"}), None)
        if not (root and (messages := root.find("dict"))):
            raise self.file.error("is no strings dictionary: it lacks <plist> or <dict>")
        for key, message in entries_of(messages):
            self._add(skeleton, message, key.text, key.comment)

    def _add(self, skeleton: Skeleton, value: Node, path: str, note: str) -> None:
        if value.name == "string":
            if any(token.kind is Kind.WORD for token in tokenize(value.text, self.locales.source)):
                skeleton.add_string(value.inner, value.text, escape, key=path, note=note)
            return
        entries = {key.text: (key, child) for key, child in entries_of(value)}
        rule = entries.pop(_RULE, None)
        entries.pop(_VALUE_TYPE, None)
        if rule and rule[1].text == "NSStringPluralRuleType" and is_plural(entries):
            forms = {name: _form(*entry, path, note) for name, entry in entries.items()}
            add_plural(skeleton, self.locales, forms)
            return
        for name, (_, child) in entries.items():
            self._add(skeleton, child, path if name == _FORMAT else f"{path}.{name}", note)


def entries_of(dictionary: Node) -> Iterator[tuple[Node, Node]]:
    return (pair for pair in pairwise(dictionary.children()) if pair[0].name == "key")


def _form(key: Node, value: Node, path: str, note: str) -> Form:
    def add(skeleton: Skeleton, category: str, name: str) -> None:
        notes = f"{note}\n{name}".strip()
        skeleton.add_string(value.inner, value.text, escape, key=f"{path}.{category}", note=notes)

    return Form(Span(key.start, value.end), key.inner, value.text, add)
