"""From a user's pairs to what is trained on and what is held out."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence

from redraft.neural.serving.examples import Example, encode_pair
from redraft.neural.serving.subwords import Subwords
from redraft.text.cutting.sentences import split_sentences
from redraft.text.errors import InputError

TextPair = tuple[str, str]

_FEWEST_HELD_OUT = 5
_MOST_HELD_OUT = 200


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def hold_out(pairs: Sequence[TextPair]) -> list[TextPair]:
    """A tenth of the sources, each with its last target.

    They are chosen by hash, so that much the same ones are held out as a workspace grows, and
    the version in use is not judged on what it was trained on.
    """
    newest = dict(pairs)
    if len(newest) < 2 * _FEWEST_HELD_OUT:
        raise InputError(
            f"{len(newest)} distinct segments are too few to train on and to judge by: "
            f"at least {2 * _FEWEST_HELD_OUT} are needed, and some hundreds to gain anything"
        )
    count = min(max(len(newest) // 10, _FEWEST_HELD_OUT), _MOST_HELD_OUT)
    return [(source, newest[source]) for source in sorted(newest, key=digest)[:count]]


def without(pairs: Iterable[TextPair], held_out: Iterable[TextPair]) -> list[TextPair]:
    """The pairs whose source is not held out, whatever its case and spacing."""

    def key(source: str) -> str:
        return " ".join(source.casefold().split())

    taken = {key(source) for source, _ in held_out}
    return [pair for pair in pairs if key(pair[0]) not in taken]


def encode(pairs: Iterable[TextPair], subwords: Subwords) -> list[Example]:
    """Sentences as the model meets them when it translates."""
    sentences = _sentence_pairs(pairs, subwords.source_lang, subwords.target_lang)
    examples = filter(None, (encode_pair(*pair, subwords) for pair in sentences))
    # Transformers supplies a translation's first token, but not the language token of M2M-100.
    return [(source, [*subwords.start[1:], *target]) for source, target in examples]


def _sentence_pairs(
    pairs: Iterable[TextPair], source_lang: str, target_lang: str
) -> Iterator[TextPair]:
    """Paragraphs come apart where both sides have as many sentences."""
    for source, target in pairs:
        sources = [source[start:end] for start, end in split_sentences(source, source_lang)]
        targets = [target[start:end] for start, end in split_sentences(target, target_lang)]
        if len(sources) == len(targets):
            yield from zip(sources, targets, strict=True)
        else:
            yield source, target
