"""What a model has written for a text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Output:
    text: str
    fault: str = ""  # Why it is unfit to show, as in "wrote nothing". Scoring takes it as it is.
    steered: frozenset[str] = frozenset()  # Words that the model alone would not have written.
