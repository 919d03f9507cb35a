"""One source with two translations."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from redraft.formats.documents.plural_forms import plural_form
from redraft.projects.checks.finding import Fault, Translated

_SHOWN = 120  # Characters.


def sense_of(key: str, note: str) -> str:
    """What tells a segment from others of its source that may rightly be translated otherwise."""
    return f"{key}\n{plural_form(note)}".strip()


def check_consistency(segments: Sequence[Translated]) -> Iterator[tuple[int, Fault]]:
    """By index, those that differ from the commonest translation, or else from the first."""
    groups: defaultdict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for index, (source, target, _, sense, _) in enumerate(segments):
        if sense is not None and source.strip() and target.strip():
            groups[source.strip(), sense][index] = " ".join(target.split())
    for targets in groups.values():
        if len(targets) > 1:
            [(usual, _)] = Counter(targets.values()).most_common(1)
            shown = usual if len(usual) <= _SHOWN else f"{usual[:_SHOWN]}…"
            fault = Fault("consistency", f"Elsewhere this source is translated as “{shown}”.")
            yield from ((index, fault) for index, target in targets.items() if target != usual)
