"""Continues what a translator has typed."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import regex

from redraft.engine.translate.drafting import Drafting, Outcome
from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.neural_completion import NeuralCompletion
from redraft.engine.translate.next_word import finish_word, last_word
from redraft.engine.translate.passage import Piece
from redraft.engine.translate.search import Search
from redraft.engine.translate.sentence import Sentence
from redraft.engine.translate.translation import Span, Translation
from redraft.engine.translate.translator import Translator
from redraft.memory.lesson import MAX_ALIGNED_TOKENS
from redraft.text.cutting.outline import Outline
from redraft.text.cutting.sentences import STOPS
from redraft.text.rendering.markup import paired_tags, with_owed_tags, without_tags
from redraft.text.words.forms import CLASS_FORMS, is_unspaced, split_form

_K = 40  # Continuations among which a half-typed word is looked for.
_SENTENCES_KEPT = 4  # The grammar of each takes megabytes.
_LAST_CHUNK = regex.compile(r"(?r)\S*\Z")


class Completer:
    """Keeps one text's grammars from keystroke to keystroke. For one thread at a time."""

    def __init__(self, translator: Translator, text: str, draft: str | None) -> None:
        self._translator = translator
        self._kept: dict[Span, tuple[Drafting, Sentence, NeuralCompletion]] = {}
        self._latest: tuple[Sentence, str, KBest] | None = None
        self._passage = translator.translate(
            text, _K, draft=draft, search_confirmed=True, observe=self._keep
        )

    def complete(self, prefix: str, nbest: int) -> Translation:
        passage = self._passage
        texts = chain([passage.text()], self._continuations(prefix), [prefix])
        best, *others = islice(_distinct(t for t in texts if t.startswith(prefix)), nbest)
        alternatives = [other for other in others if other != prefix]
        return Translation(best, alternatives, warnings=passage.warnings)

    def _keep(self, drafting: Drafting, outcome: Outcome, piece: Piece) -> None:
        if len(self._kept) < _SENTENCES_KEPT:
            neural = NeuralCompletion(drafting, self._translator, piece.text)
            self._kept[piece.span] = drafting, outcome.sentence, neural

    def _continuations(self, prefix: str) -> Iterator[str]:
        """After the last markup that it has passed, the prefix has one sentence for each piece."""
        passage, lang = self._passage, self._translator.model.target_lang
        first, last, offset = passage.block_reached(prefix)
        if rest := passage.rest_of_markup(last + 1, prefix[offset:]):
            yield prefix + rest
        typed = Outline(prefix[offset:], lang).spans[: last + 1 - first]
        if not typed:
            yield prefix + passage.text_from(first).lstrip()
            return
        n, start = first + len(typed) - 1, offset + typed[-1][0]
        piece, before, begun = passage.pieces[n], prefix[:start], prefix[start:]
        after = passage.text()[list(passage.offsets())[n] + len(piece.text) :]
        texts = [piece.text] if piece.text.startswith(begun) else []
        for text in chain(texts, self._in_piece(piece, begun), [begun]):
            yield before + text + (after.lstrip(" ") if text.endswith(" ") else after)

    def _in_piece(self, piece: Piece, prefix: str) -> Iterator[str]:
        if (
            not piece.kbest
            or len(prefix.split()) > MAX_ALIGNED_TOKENS
            or len(prefix) > 5 * MAX_ALIGNED_TOKENS
        ):
            return
        if piece.span in self._kept:
            drafting, sentence, neural = self._kept[piece.span]
        else:
            drafting = Drafting(piece.kbest.source, self._translator)
            sentence = drafting.translate(1, alternatives=True).sentence
            neural = NeuralCompletion(drafting, self._translator, piece.text)
        texts = self._by_grammar(sentence, piece, prefix)
        if not _is_finished(prefix, piece):
            texts = chain(neural.complete(prefix), texts)
        for text in texts:
            text = drafting.corrector.correct(text, typed=len(prefix)).text
            repaired = drafting.repairer.repair(text, typed=len(prefix), like=piece.text)
            if len(drafting.repairer.forbidden(repaired)) <= len(
                drafting.repairer.forbidden(prefix)
            ):
                yield repaired

    def _by_grammar(self, sentence: Sentence, piece: Piece, prefix: str) -> Iterator[str]:
        # What follows the last space may be the start of anything: a word, a number, a tag.
        chunk = _LAST_CHUNK.findall(prefix)[0]
        kbest = self._search(sentence, whole := prefix.removesuffix(chunk))
        ranks = [r for r in range(len(kbest.derivations)) if _may_start(kbest.forms(r), chunk)]
        for rest in (_rest(kbest, rank, whole) for rank in ranks):
            if not whole or rest[:1].isspace():
                rest = rest.lstrip()
                if rest[: len(chunk)].lower() == chunk.lower():
                    yield prefix + rest[len(chunk) :]

        if _is_finished(prefix, piece):
            return
        if (word := last_word(prefix)) and not is_unspaced(word[-1]):
            kbest = self._search(sentence, prefix.removesuffix(word))
            with self._translator.workspace.reading() as workspace:
                prefix += finish_word(word, sentence, kbest, workspace)
        kbest = self._search(sentence, prefix)
        for rank in range(len(kbest.derivations)):
            rest = _rest(kbest, rank, prefix)
            yield prefix + (rest.lstrip() if prefix[-1].isspace() else rest)

    def _search(self, sentence: Sentence, typed: str) -> KBest:
        typed = without_tags(typed, paired_tags(sentence.source)).strip()
        if not self._latest or self._latest[:2] != (sentence, typed):
            with self._translator.workspace.reading() as workspace:
                search = Search(sentence, workspace, self._translator.tuned, typed)
            self._latest = sentence, typed, search.run(_K)
        return self._latest[2]


def _distinct(texts: Iterator[str]) -> Iterator[str]:
    seen = set()
    for text in texts:
        if text not in seen:
            seen.add(text)
            yield text


def _is_finished(prefix: str, piece: Piece) -> bool:
    """Whether it ends as the sentence does, with all its tags: words left over were not wanted."""
    typed, stop = prefix.rstrip(), piece.text[-1:]
    is_long = 3 * len(typed) > len(piece.text) and len(last_word(typed[:-1])) > 2
    tags = paired_tags(piece.kbest.source) if piece.kbest else []
    return stop in STOPS and typed.endswith(stop) and is_long and all(tag in typed for tag in tags)


def _may_start(forms: Sequence[str], chunk: str) -> bool:
    """A quick test, since rendering is slow."""
    if not chunk[:1].isalpha() or not forms or forms[0] in CLASS_FORMS:
        return True
    word, chunk = split_form(forms[0])[1].lower(), chunk.lower()
    return word.startswith(chunk) or chunk.startswith(word)


def _rest(kbest: KBest, rank: int, typed: str) -> str:
    """The text after the prefix, with each paired tag that the prefix still lacks."""
    rendered = kbest.render(rank)
    spans = rendered.spans[: len(kbest.prefix.target)] if kbest.prefix else []
    rest = rendered.text[max((end for _, end in spans), default=0) :]
    return with_owed_tags(rest, typed, rendered.text, kbest.source)
