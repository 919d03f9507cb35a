"""A translated pair, as a model would meet and write it."""

from redraft.neural.serving.lengths import LONGEST_SOURCE, length_limit
from redraft.neural.serving.masking import Masked, has_words
from redraft.neural.serving.subwords import Subwords

Example = tuple[list[int], list[int]]  # Source and target ids.


def encode_pair(source: str, target: str, subwords: Subwords) -> Example | None:
    """None if it is overlong, or in capitals, which hide the target's true case."""
    masked = Masked(source, subwords.source_lang, subwords.knows)
    source_ids = subwords.encode_source(masked.text)
    if not has_words(masked.text) or masked.shouts or len(source_ids) > LONGEST_SOURCE:
        return None
    target_ids = subwords.encode_target(masked.mask_target(target, subwords.target_lang))
    return (source_ids, target_ids) if len(target_ids) <= length_limit(source_ids) else None
