"""The words within Word's fields: what a cross-reference shows, and what an index lists.

Each follows the paragraph that reads the same, if there is one, as Word would on updating it.
"""

import re
from collections.abc import Sequence

from redraft.formats.documents.core.elements import Node
from redraft.formats.documents.core.runs import PARTING, Code, Run
from redraft.formats.documents.core.skeleton import Skeleton, Writer
from redraft.formats.documents.core.xml_patches import escape

# With these switches a reference shows the paragraph's number, and not its words.
_REFERENCE = re.compile(r"\s*(?:STYLE)?REF\s(?!.*\\[nrsw]\b)", re.IGNORECASE | re.DOTALL)
_ENTRY = re.compile(r"\s*(?:XE|TC)\s", re.IGNORECASE)
# An entry's text comes first, and `\t` gives what stands in place of its page.
_ARGUMENT = re.compile(r'(?:\A\s*\w+|\\t)\s*"((?>[^"\\]|\\.)*+)"', re.DOTALL)
_LEVEL = re.compile(r"((?>[^:\\]|\\.)++)|:", re.DOTALL)


def add_field(skeleton: Skeleton, instruction: str, nodes: Sequence[Node]) -> None:
    """`nodes` are all that the field's runs hold."""
    if _REFERENCE.match(instruction):
        shown = [node for node in nodes if node.name == "t"]
        if any(map(str.isalpha, text := "".join(node.text for node in shown))):
            _add(
                skeleton, shown, [Run(text)], lambda runs: skeleton.join(runs, escape), "Reference"
            )
    elif _ENTRY.match(instruction):
        code = [node for node in nodes if node.name == "instrText"]
        runs = _entry_runs(instruction)
        _add(skeleton, code, runs, lambda new: skeleton.join(new, _escape_entry), "Index entry")


def _entry_runs(instruction: str) -> list[Run]:
    """Each level of an entry, as in `Valve:closing`, is a segment."""
    runs, done = [], 0
    for argument in _ARGUMENT.finditer(instruction):
        runs.append(Run(Code((escape(instruction[done : argument.start(1)]),), reads=PARTING)))
        for level in _LEVEL.findall(argument[1]):
            runs.append(Run(re.sub(r"\\(.)", r"\1", level) or Code((":",), reads=PARTING)))
        done = argument.end(1)
    return [*runs, Run(Code((escape(instruction[done:]),), reads=PARTING))]


def _escape_entry(text: str) -> str:
    return escape(re.sub(r'[\\":]', r"\\\g<0>", text))


def _add(
    skeleton: Skeleton, nodes: Sequence[Node], runs: Sequence[Run], write: Writer, note: str
) -> None:
    """Word spreads a text over any number of elements. The first takes all of the translation."""

    def element(new: Sequence[Run]) -> str:
        name = nodes[0].prefix + nodes[0].name
        return f'<{name} xml:space="preserve">{write(new)}</{name}>'

    if nodes:
        unit = skeleton.add(nodes[0].span, runs, element, note=note)
        for node in nodes[1:]:
            skeleton.place(unit, node.span, lambda _: "")
