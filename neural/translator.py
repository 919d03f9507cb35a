"""From text to text around a search: sentences, stand-ins, batches and the check of the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from redraft.neural.masking import Masked, has_words
from redraft.neural.search import LONGEST_SOURCE, Search
from redraft.neural.spelling import GAP, fill_gaps
from redraft.neural.vocabulary import Vocabulary
from redraft.text.sentences import split_sentences

# Where a sentence that is too long is cut, best first: after a clause, a word, or any letter
# that does not start a stand-in.
_CUTS = [regex.compile(cut) for cut in (r"(?<=[,;:] |[，；、])", r"(?<= )", r"(?<!X\d{0,6})")]


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    fault: str = ""  # Why it is unfit to show, as in "wrote nothing". Scoring takes it as it is.


class Translator:
    def __init__(self, vocabulary: Vocabulary, search: Search, batch_size: int = 32) -> None:
        self._vocabulary, self._search, self._batch_size = vocabulary, search, batch_size

    def translate(self, texts: Sequence[str]) -> list[Draft]:
        lang, knows = self._vocabulary.source_lang, self._vocabulary.knows
        sentences = [
            [Masked(text[start:end], lang, knows) for start, end in split_sentences(text, lang)]
            for text in texts
        ]
        parts = {each.text: list(self._parts(each.text)) for text in sentences for each in text}
        drafts = self._translate_parts([part for each in parts.values() for part in each])

        def assemble(sentence: Masked) -> Draft:
            draft = _join([drafts.get(part, Draft(part)) for part in parts[sentence.text]])
            return Draft(sentence.unmask(draft.text), draft.fault)

        return [_join([assemble(sentence) for sentence in text]) for text in sentences]

    def _parts(self, text: str) -> Iterator[str]:
        if len(text) < 8 or len(self._vocabulary.encode_source(text)) <= LONGEST_SOURCE:
            yield text.strip()
            return
        middle = len(text) // 2
        cuts = (cut.search(text, middle // 2, middle + middle // 2) for cut in _CUTS)
        cut = next((found.start() for found in cuts if found), middle)
        yield from self._parts(text[:cut])
        yield from self._parts(text[cut:])

    def _translate_parts(self, parts: list[str]) -> dict[str, Draft]:
        """Those that hold words: given none, a model makes some up."""
        sources = {part: self._vocabulary.encode_source(part) for part in parts if has_words(part)}
        ordered = sorted(sources, key=lambda part: len(sources[part]))
        drafts = {}
        for first in range(0, len(ordered), self._batch_size):
            batch = ordered[first : first + self._batch_size]
            outputs = self._search([sources[part] for part in batch])
            drafts |= {
                part: self._read(ids, part) for part, ids in zip(batch, outputs, strict=True)
            }
        return drafts

    def _read(self, ids: list[int], source: str) -> Draft:
        text = fill_gaps(self._vocabulary.decode(ids), source, self._vocabulary.target_lang)
        if self._vocabulary.end not in ids[-1:]:
            return Draft(text, "did not come to an end")
        if GAP in text:
            return Draft(text, "needed a character that it cannot write")
        return Draft(text, "" if text else "wrote nothing")


def _join(drafts: list[Draft]) -> Draft:
    fault = next((draft.fault for draft in drafts if draft.fault), "")
    return Draft(" ".join(draft.text for draft in drafts), fault)
