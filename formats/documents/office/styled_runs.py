"""Runs as all of Office Open XML has them: flat, each with the whole of its formatting.

A paragraph's plainest formatting gets no code. Every other becomes the innermost pair of its text.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from redraft.formats.documents.core.elements import Node, with_content
from redraft.formats.documents.core.runs import Code, Run, Span, merge_text
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape

# What programs note about a run without changing its looks.
_UNSEEN = {"lang", "altLang", "noProof", "dirty", "err", "smtClean", "smtId", "hint", "bmk"}
_LOOKS = {"b": "bold", "i": "italic", "u": "underline", "strike": "strike", "hlinkClick": "link"}
_LINED = re.compile("underline|strike|link")
_OFF = ("0", "false", "off", "none", "noStrike", "baseline")


class Styles:
    """The distinct formattings of one part's runs."""

    def __init__(
        self,
        skeleton: Skeleton,
        properties: Callable[[Node | None], str],
        spell: Callable[[str, str], str],
    ) -> None:
        """`properties` spells a run's for the target language, and `spell` a run with its text."""
        self._skeleton, self._properties, self._spell = skeleton, properties, spell
        self._by_markup: dict[str, Code] = {}
        self._by_meaning: dict[Hashable, Code] = {}

    def of(self, properties: Node | None) -> Code:
        markup = self._skeleton.text[properties.start : properties.end] if properties else ""
        if markup not in self._by_markup:
            properties = properties and with_content(self._skeleton, properties)
            code = Code((self._properties(properties),), look=_look(properties), is_style=True)
            self._by_markup[markup] = self._by_meaning.setdefault(_meaning(properties), code)
        return self._by_markup[markup]

    def add(self, span: Span, runs: Sequence[Run], initial: Node | None = None) -> None:
        """Add a paragraph whose runs of text each have a style of this part as their last pair.

        `initial` is the text element of its drop cap, which Word keeps in a paragraph of its own.
        """
        lengths: Counter[Code] = Counter()
        for content, pairs in runs:
            if isinstance(content, str):
                lengths[pairs[-1]] += len(content.strip())
        if not (worded := +lengths):
            return
        base = min(worded, key=lambda style: (len(style.look.split()), -worded[style]))
        runs = merge_text(_without(base, runs))
        if initial:
            whole = merge_text([Run(initial.text, runs[0].pairs), *runs])
            unit = self._skeleton.add(span, whole, lambda new: self._write(base, _behead(new)[1]))
            self._skeleton.place(unit, initial.inner, lambda new: escape(_behead(new)[0]))
        elif _has_styled_initial(runs):
            whole = merge_text([Run(runs[0].content, runs[1].pairs), *runs[1:]])
            self._skeleton.add(span, whole, partial(self._write_initial, base, runs[0].pairs))
        else:
            self._skeleton.add(span, runs, partial(self._write, base))

    def _write_initial(self, base: Code, style: tuple[Code, ...], runs: Sequence[Run]) -> str:
        letter, rest = _behead(runs)
        return self._write(base, [Run(letter, style), *rest])

    def _write(self, base: Code, runs: Sequence[Run]) -> str:
        spelled = []
        for content, pairs in merge_text(runs):
            if isinstance(content, str):
                style = next((pair for pair in reversed(pairs) if pair.is_style), base)
                content = Code((self._spell(self._skeleton.render(style.open), content),))
            spelled.append(Run(content, tuple(pair for pair in pairs if not pair.is_style)))
        return self._skeleton.join(spelled, str)


def _without(base: Code, runs: Sequence[Run]) -> Iterator[Run]:
    """Also without the style of a lone space, unless that draws a line."""
    for index, (content, pairs) in enumerate(runs):
        if isinstance(content, str) and content.isspace() and 0 < index < len(runs) - 1:
            before, after = runs[index - 1], runs[index + 1]
            is_within = (
                before.is_text and before.pairs == after.pairs and before.pairs[:-1] == pairs[:-1]
            )
            style = before.pairs[-1] if is_within else base
            if not _LINED.search(style.look + pairs[-1].look):
                pairs = (*pairs[:-1], style)
        yield Run(content, pairs[:-1] if pairs and pairs[-1] is base else pairs)


def _has_styled_initial(runs: Sequence[Run]) -> bool:
    """Whether the first letter has a style of its own, whose tags would break the first word."""
    if len(runs) < 2 or not all(run.is_text for run in runs[:2]):
        return False
    is_initial = len(runs[0].plain) == 1 and runs[0].plain.isupper() and runs[1].plain[0].islower()
    return is_initial and all(pair.is_style for run in runs[:2] for pair in run.pairs)


def _behead(runs: Sequence[Run]) -> tuple[str, list[Run]]:
    """The first character of the text, and the runs without it."""
    for index, (content, pairs) in enumerate(runs):
        if isinstance(content, str):
            return content[:1], [*runs[:index], Run(content[1:], pairs), *runs[index + 1 :]]
    return "", list(runs)


def _meaning(node: Node | None) -> tuple[Hashable, ...]:
    if node is None:
        return ()
    attributes = [
        item for item in node.attributes.items() if item[0].rpartition(":")[2] not in _UNSEEN
    ]
    children = [
        (child.name, _meaning(child)) for child in node.children() if child.name not in _UNSEEN
    ]
    return *sorted(attributes), *(child for child in children if child != ("rFonts", ()))


def _look(properties: Node | None) -> str:
    """Word and Excel have an element for each property, and DrawingML mostly an attribute."""
    if properties is None:
        return ""
    values = properties.attributes | {
        child.name: child.get("val") for child in properties.children()
    }
    on = {name: value for name, value in values.items() if value not in _OFF}
    looks = [look for name, look in _LOOKS.items() if name in on]
    if "baseline" in on:
        looks.append("subscript" if on["baseline"].startswith("-") else "superscript")
    named = {"Strong": "bold", "Emphasis": "italic", "Hyperlink": "link"}.get(on.get("rStyle", ""))
    return " ".join(filter(None, [*looks, named, on.get("vertAlign")]))
