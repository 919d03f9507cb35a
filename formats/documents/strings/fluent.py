"""Mozilla's Fluent. Each value, attribute and variant is a segment, and a placeable is a code."""

import re
from collections.abc import Sequence
from functools import partial

from fluent.syntax import FluentParser, ast

from redraft.formats.documents.core.runs import Code, Run, Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings.fallback import FallbackDocument
from redraft.formats.documents.strings.plurals import Form, add_plural, is_plural
from redraft.formats.limits import check_lines
from redraft.language.plurals import CATEGORIES

_SETTINGS = ("accesskey", "key", "keycode", "style")  # Attributes that are not words.
# A translation may need a variable that its source has not, or a term in a case of its own.
_NAME = r"[A-Za-z][A-Za-z0-9_-]*+"
_ARGUMENT = rf""" *{_NAME} *: *(?:"[^"\\\n]*+"|[0-9]++) *"""
_REFERENCE = rf"\{{ *(?:\${_NAME}|-{_NAME}(?:\({_ARGUMENT}(?>,{_ARGUMENT})*+\))?) *\}}"


class FluentDocument(FallbackDocument):
    name = "Fluent"
    extensions = (".ftl",)
    media_type = "text/plain"

    def _read(self, skeleton: Skeleton) -> None:
        check_lines(skeleton.text, self.file.name)
        try:
            entries = FluentParser().parse(re.sub(r"\r(?!\n)", "\n", skeleton.text)).body
        except RecursionError:
            raise self.file.error("its placeables are nested too deeply") from None
        # A reference finds no term or message in another language, so those are never left out.
        referred_to = set(re.findall(rf"\{{\s*({_NAME})", skeleton.text))
        for entry in entries:
            if isinstance(entry, ast.Junk):
                fault = entry.annotations[0]
                raise skeleton.broken("Fluent", str(fault.message), _span(fault).start)
            if not isinstance(entry, ast.Message | ast.Term):
                continue
            is_term = isinstance(entry, ast.Term)
            key = "-" * is_term + entry.id.name
            if not is_term and key not in referred_to:
                self.messages.append(_span(entry))
            comment = (entry.comment and entry.comment.content) or ""
            note = "\n".join(line.rstrip() for line in comment.splitlines())
            if entry.value:
                self._add(skeleton, entry.value, key, note)
            # A term's attributes are grammar for selectors, such as its gender.
            for attribute in [] if is_term else entry.attributes:
                if attribute.id.name.lower() not in _SETTINGS:
                    self._add(skeleton, attribute.value, f"{key}.{attribute.id.name}", note)

    def _add(self, skeleton: Skeleton, pattern: ast.Pattern, key: str, note: str) -> None:
        runs, selects = [], []
        for element in pattern.elements:
            if isinstance(element, ast.TextElement):
                runs.append(Run(re.sub(r"(?<! ) *+\r?\n", "\n", element.value)))
            elif isinstance(element.expression, ast.SelectExpression):
                runs.append(Run(Code((_span(element),), look="{ … }")))
                selects.append(element.expression)
            else:
                runs.append(Run(Code((_span(element),), look=skeleton[_span(element)])))
        span = _trimmed(skeleton, _span(pattern))
        write = partial(_write, skeleton, skeleton.indent_at(span.start))
        skeleton.add(span, runs, write, key=key, note=note)
        for select in selects:
            self._add_variants(skeleton, select, key, note)

    def _add_variants(
        self, skeleton: Skeleton, select: ast.SelectExpression, key: str, note: str
    ) -> None:
        forms = {}
        for variant in select.variants:

            def add(
                on: Skeleton, name: str, usage: str, value: ast.Pattern = variant.value
            ) -> None:
                self._add(on, value, f"{key}[{name}]", f"{note}\n{usage}".strip())

            name = _span(variant.key)
            form = Form(
                _trimmed(skeleton, _span(variant)), name, skeleton[_span(variant.value)], add
            )
            if isinstance(variant.key, ast.NumberLiteral):
                form.add(skeleton, skeleton[name], "")
            else:
                forms[skeleton[name]] = form
        default = next(skeleton[_span(v.key)] for v in select.variants if v.default)
        # The default variant must stay, and only the last category is sure to.
        is_counted = is_plural(forms) and _counts(select, skeleton)
        if is_counted and default == max(forms, key=CATEGORIES.index):
            forms[default] = _undefaulted(forms[default], skeleton)
            add_plural(skeleton, self.locales, forms)
        else:
            for category, form in forms.items():
                form.add(skeleton, category, "")


def _counts(select: ast.SelectExpression, skeleton: Skeleton) -> bool:
    """Whether a selector is a number of things, and not an ordinal or some other choice."""
    if isinstance(call := select.selector, ast.FunctionReference):
        return call.id.name == "NUMBER" and all(a.name.name != "type" for a in call.arguments.named)
    shown = rf"{re.escape(skeleton[_span(select.selector)])}(?![\w-])"
    return len(select.variants) > 1 or bool(re.search(shown, skeleton[_span(select.variants[0])]))


def _undefaulted(other: Form, original: Skeleton) -> Form:
    """Only one variant has the star of the default, so a copy of that one must lose it."""

    def add(skeleton: Skeleton, category: str, usage: str) -> None:
        if skeleton is not original:
            skeleton.replace(Span(other.span.start, other.span.start + 1), " ")
        other.add(skeleton, category, usage)

    return other._replace(add=add)


def _span(node: ast.SyntaxNode) -> Span:
    assert node.span
    return Span(node.span.start, node.span.end)


def _trimmed(skeleton: Skeleton, span: Span) -> Span:
    text = skeleton[span]
    start = span.start + len(text) - len(text.lstrip(" \r\n"))
    return Span(start, start + len(text.strip(" \r\n")))


def _write(skeleton: Skeleton, indent: str, runs: Sequence[Run]) -> str:
    def escape(text: str) -> str:
        # At the start of a line, these would begin a variant or an attribute.
        text = re.sub(
            rf"({_REFERENCE})|[{{}}]|(?<=\n)( *)[\[*.]",
            lambda m: m[1] or f'{m[2] or ""}{{"{m[0][-1]}"}}',
            text.replace("\r", ""),
        )
        return re.sub(r"\n(?=(\n)?)", lambda end: skeleton.newline if end[1] else margin, text)

    margin = indent or skeleton.newline + "    "
    written = skeleton.join(runs, escape).strip(" \r\n")
    return re.sub(r"\A[\[*.]", r'{"\g<0>"}', written) if indent else written
