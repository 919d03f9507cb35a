"""Has the model go on from what a translator types, keystroke after keystroke."""

from collections.abc import Callable
from functools import cache

from redraft.native._native import Beam, Steering, Tree, Typing
from redraft.neural.serving.lengths import LONGEST_SOURCE, Tokens, length_limit
from redraft.neural.serving.masking import Masked
from redraft.neural.serving.spelling import GAP, fill_gaps
from redraft.neural.serving.subwords import SPACE, Subwords

_BEAM = Beam(Typing.WIDTH, margin=2)
_SLACK = 12  # The tokens by which a continuation may be longer than the whole draft.


class Continuer:
    """For one sentence, and one thread at a time. What was typed before is not read again."""

    def __init__(
        self,
        text: str,
        sentence: Masked,
        draft: str,
        subwords: Subwords,
        steering: Steering,
        usual: Callable[[], Tree],
        labelled: Callable[[], Tree],
    ) -> None:
        self._text, self._sentence, self._subwords = text, sentence, subwords
        self._steering, self._usual, self._labelled = steering, cache(usual), cache(labelled)
        self._source = subwords.encode_source(sentence.text)
        masked = sentence.mask_target(draft, subwords.target_lang)
        self._opening = masked.partition(" ")[0]
        self._draft = tuple(subwords.encode_target(masked))
        self._offered: Tokens = ()

    def __call__(self, typed: str) -> str | None:
        """What follows `typed`, or None if the model cannot go on from it."""
        subwords, lang = self._subwords, self._subwords.target_lang
        shown = self._sentence.mask_target(typed, lang) + " " * typed[-1:].isspace()
        words, _, begun = shown.rpartition(" ")
        prefix, known = subwords.encode_target(words)[:-1], [self._draft, self._offered]
        typing = Typing(len(prefix), begun, known, self._steering, subwords.spellings)
        limit = min(length_limit(self._source), len(prefix) + len(self._draft) + _SLACK)
        if len(self._source) > LONGEST_SOURCE or len(prefix) >= limit or self._sentence.shouts:
            return None
        # After a first word that it did not expect, T5 is apt to write a text of its own.
        tree = self._usual() if shown.partition(" ")[0] == self._opening else self._labelled()
        tree.prune(prefix)
        tokens = _BEAM.search(tree, typing, subwords.end, limit, prefix)
        written = "".join(subwords.pieces[token] for token in tokens[len(prefix) :])
        rest = written.replace(SPACE, " ")[1 + len(begun) :]
        whole = fill_gaps(shown + rest, self._text, lang)
        if tokens[-1] != subwords.end or GAP in whole:
            return None
        self._offered = tokens
        return self._sentence.unmask_rest(shown, whole[len(shown) :])
