"""From text to text around a search: sentences, stand-ins and the check of the result."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import regex

from redraft.neural.serving.lengths import LONGEST_SOURCE
from redraft.neural.serving.masking import Masked, has_words
from redraft.neural.serving.output import Output
from redraft.neural.serving.spelling import GAP, fill_gaps
from redraft.neural.serving.subwords import Subwords
from redraft.text.cutting.sentences import split_sentences

# Where a sentence that is too long is cut, best first: after a stop, a comma, a word, or any
# letter that does not start a stand-in.
_CUTS = [
    regex.compile(cut)
    for cut in (r"(?<=[.;:] |；)", r"(?<=, |[，、])", r"(?<= )", r"(?<!X\d{0,6})")
]

# In subwords. Beyond this a model may stop halfway, which only the output's length gives away.
_LONGEST_CLAUSE = 48
_SHORTEST_SHARE = 0.75

# From a source to its best translation, as subword ids. One that lacks the end token was cut off.
Generator = Callable[[list[int]], Sequence[int]]


class Pipeline:
    def __init__(self, subwords: Subwords, search: Generator) -> None:
        self._subwords, self._search = subwords, search

    def translate(self, texts: Sequence[str]) -> list[Output]:
        lang, knows = self._subwords.source_lang, self._subwords.knows
        sentences = [
            [Masked(text[start:end], lang, knows) for start, end in split_sentences(text, lang)]
            for text in texts
        ]
        drafts = self._in_parts((each.text for text in sentences for each in text), LONGEST_SOURCE)
        # A model that loses its way in a long sentence usually manages the clauses.
        failed = [text for text, draft in drafts.items() if draft.fault and self._is_long(text)]
        drafts |= self._in_parts(failed, _LONGEST_CLAUSE)

        def unmasked(sentence: Masked) -> Output:
            draft = drafts[sentence.text]
            return Output(sentence.unmask(draft.text), draft.fault)

        return [_join(map(unmasked, text)) for text in sentences]

    def _in_parts(self, sentences: Iterable[str], longest: int) -> dict[str, Output]:
        parts = {sentence: list(self._cut(sentence, longest)) for sentence in sentences}
        # Given no words, a model makes some up.
        drafts = self._decode(part for each in parts.values() for part in each if has_words(part))
        return {
            sentence: _join(drafts.get(part, Output(part)) for part in each)
            for sentence, each in parts.items()
        }

    def _cut(self, text: str, longest: int) -> Iterator[str]:
        if len(text) < 8 or not self._is_long(text, longest):
            yield text.strip()
            return
        cut = _best_cut(text)
        yield from self._cut(text[:cut], longest)
        yield from self._cut(text[cut:], longest)

    def _is_long(self, text: str, longest: int = _LONGEST_CLAUSE) -> bool:
        return len(self._subwords.encode_source(text)) > longest

    def _decode(self, parts: Iterable[str]) -> dict[str, Output]:
        sources = {part: self._subwords.encode_source(part) for part in parts}
        return {
            part: self._read(self._search(source), part, len(source))
            for part, source in sources.items()
        }

    def _read(self, ids: Sequence[int], source: str, source_length: int) -> Output:
        text = fill_gaps(self._subwords.decode(ids), source, self._subwords.target_lang)
        if self._subwords.end not in ids[-1:]:
            return Output(text, "did not come to an end")
        if GAP in text:
            return Output(text, "needed a character that it cannot write")
        if source_length > _LONGEST_CLAUSE and len(ids) < _SHORTEST_SHARE * source_length:
            return Output(text, "left out part of the sentence")
        return Output(text, "" if text else "wrote nothing")


def _best_cut(text: str) -> int:
    """Of the best kind of cut in the text's middle half, the one nearest to the middle."""
    middle, quarter = len(text) // 2, len(text) // 4
    for kind in _CUTS:
        if cuts := [found.start() for found in kind.finditer(text, quarter, middle + quarter)]:
            return min(cuts, key=lambda cut: abs(cut - middle))
    return middle


def _join(parts: Iterable[Output]) -> Output:
    drafts = list(parts)
    fault = next((draft.fault for draft in drafts if draft.fault), "")
    return Output(" ".join(draft.text for draft in drafts), fault)
