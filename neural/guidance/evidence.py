"""What the engine knows that bears on one sentence, in plain text for any model to read."""

from typing import NamedTuple


class Precedent(NamedTuple):
    """A translation of another sentence."""

    source: str
    target: str
    similarity: float  # Of its source to the sentence, from 0 to 1.


class Recent(NamedTuple):
    """A post-edit that is worth a pass through the model."""

    source: str
    target: str
    age: int  # The number of newer post-edits.


class Phrase(NamedTuple):
    text: str
    weight: float  # From 0 to 1.


class Evidence(NamedTuple):
    postedits: tuple[Precedent, ...] = ()  # The most similar first.
    bitext: tuple[Precedent, ...] = ()
    grammar: tuple[Phrase, ...] = ()  # The grammar's best translations of the sentence.
    usual: tuple[Phrase, ...] = ()  # What the post-edits have made of its words.
    recent: tuple[Recent, ...] = ()
    forbidden: tuple[str, ...] = ()  # Words that must not be written, in any form.
    is_informal: bool = False  # Whether the draft will be given the informal address afterwards.
    steers: bool = False  # If not, the texts above serve only to guess what the model writes.
