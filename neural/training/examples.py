"""From a user's pairs to what is trained on and what is held out."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence

from redraft.neural.serving.masking import Masked, has_words
from redraft.neural.serving.search import LONGEST_SOURCE, length_limit
from redraft.neural.serving.subwords import Subwords
from redraft.neural.training.trainer import Example
from redraft.text.errors import InputError
from redraft.text.sentences import split_sentences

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


def encode(pairs: Iterable[TextPair], vocabulary: Subwords) -> list[Example]:
    """Sentences as the model meets them when it translates."""
    sentences = _sentence_pairs(pairs, vocabulary.source_lang, vocabulary.target_lang)
    return [example for pair in sentences if (example := encode_pair(*pair, vocabulary))]


def encode_pair(source: str, target: str, vocabulary: Subwords) -> Example | None:
    """None if it is overlong, or in capitals, which hide the target's true case."""
    masked = Masked(source, vocabulary.source_lang, vocabulary.knows)
    source_ids = vocabulary.encode_source(masked.text)
    if not has_words(masked.text) or masked.shouts or len(source_ids) > LONGEST_SOURCE:
        return None
    target_ids = vocabulary.encode_target(masked.mask_target(target, vocabulary.target_lang))
    return (source_ids, target_ids) if len(target_ids) <= length_limit(source_ids) else None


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
