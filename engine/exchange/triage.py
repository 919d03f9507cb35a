"""Which segments of a translated file need a look, for those who work without the editor."""

from dataclasses import dataclass, field

from redraft.engine.translate.translation import Translation

LOOK_ABOVE = 0.3  # The expected edit rate from which a segment needs a look.
_NAMED = 20  # Segments that a summary names.


@dataclass(frozen=True, slots=True)
class Doubt:
    segment: int  # From 1. In plain text, its line.
    source: str
    translation: str
    expected_edit_rate: float
    findings: list[str]


@dataclass
class Triage:
    above: float = LOOK_ABOVE
    total: int = 0
    doubts: list[Doubt] = field(default_factory=list)

    def add(self, number: int, source: str, translation: Translation) -> None:
        rate, findings = translation.expected_edit_rate or 0, translation.findings
        self.note(Doubt(number, source, translation.text, rate, [it.message for it in findings]))

    def note(self, segment: Doubt) -> None:
        self.total += bool(segment.source.strip())
        if segment.findings or segment.expected_edit_rate > self.above:
            self.doubts.append(segment)

    def worst_first(self) -> list[Doubt]:
        """Those whose meaning is in doubt, and then by their rates."""
        return sorted(
            self.doubts, key=lambda it: (not it.findings, -it.expected_edit_rate, it.segment)
        )

    def summary(self) -> str:
        """Empty if none needs a look."""
        if not (numbers := [str(it.segment) for it in self.worst_first()]):
            return ""
        named = ", ".join(numbers[:_NAMED]) + ", …" * (len(numbers) > _NAMED)
        return (
            f"Segments that need a look: {len(numbers):,} of {self.total:,}. Worst first: {named}"
        )
