"""Does one correction stick, and does a near match keep its wording?

    python -m benchmarks.corrections MODEL

Both tests are drawn from the dev streams, and each case starts from an empty workspace.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import mode

import typer

from benchmarks.streams import DATA, Data, ModelFolder, print_header, print_row, read_streams
from redraft.engine import Context, Engine, Model
from redraft.grammar.aligned_pair import align
from redraft.native._native import Lexicon, Vocabulary
from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_content_word, same_stem

_CONFIRMATIONS = 10

Span = tuple[int, int]


@dataclass(frozen=True)
class Use:
    """A noun of the target, and the one source word that it is linked to."""

    source: str
    target: str
    source_span: Span
    target_span: Span

    @property
    def term(self) -> tuple[str, str]:
        return self.source[slice(*self.source_span)], self.target[slice(*self.target_span)]

    def source_with(self, word: str) -> str:
        return self.source[: self.source_span[0]] + word + self.source[self.source_span[1] :]

    def target_with(self, word: str) -> str:
        return self.target[: self.target_span[0]] + word + self.target[self.target_span[1] :]


def main(model: ModelFolder, data: Data = DATA, cases: int = 100) -> None:
    loaded, rng = Model.load(model), random.Random(0)
    pairs = {
        row.source: row.target for rows in read_streams(data, "dev", None).values() for row in rows
    }
    uses = [use for pair in pairs.items() for use in find_uses(loaded, *pair)]
    rng.shuffle(uses)

    histories = list(islice(term_histories(uses), cases))
    print_header(f"Ten As, then one B: of {len(histories)} terms", "With `mt`", "Without")
    for title, ending in (("B is a new word", "ix"), ("B is another familiar noun", "")):
        stuck = (
            sum(correction_sticks(Engine(loaded), u, b + ending, with_mt) for u, b in histories)
            for with_mt in (True, False)
        )
        print_row(title, *stuck)

    swaps = [(a, b.term[0]) for a, b in zip(uses[::2], uses[1::2], strict=False)]
    swaps = [(use, word) for use, word in swaps if word not in use.source][:cases]
    kept = sum(keeps_wording(Engine(loaded), *swap) for swap in swaps)
    print(f"One word swapped, all others kept: {kept} of {len(swaps)}")


def find_uses(model: Model, source: str, target: str) -> Iterator[Use]:
    ours, theirs = Source(source, model.source_lang), Source(target, model.target_lang)
    forms = make_pair(ours, target, model.target_lang, model.truecaser)
    links = align(forms, Lexicon(*model.link_counts), Vocabulary(model.vocabulary)).links
    for i, j in links:
        use = Use(source, target, ours.spans[i], theirs.spans[j])
        word, noun = use.term
        is_alone = sum(i == a or j == b for a, b in links) == 1
        is_once = source.lower().count(word) == target.count(noun) == 1
        is_noun = forms.target[j].istitle() and is_content_word(word, model.source_lang)
        if is_alone and is_once and is_noun and noun.isalpha() and word.islower():
            yield use


def term_histories(uses: Sequence[Use]) -> Iterator[tuple[list[Use], str]]:
    """Twelve sentences with one term as A, and a B: another noun of the streams."""
    by_word: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        by_word[use.term[0]].append(use)
    nouns = (use.term[1] for use in reversed(uses))
    for group in by_word.values():
        if len(group) >= _CONFIRMATIONS + 2:
            a = mode(use.term[1] for use in group)
            b = next(noun for noun in nouns if not same_stem(noun, a) and len(noun) > 3)
            yield [_with_noun(use, a) for use in group[: _CONFIRMATIONS + 2]], b


def _with_noun(use: Use, noun: str) -> Use:
    start = use.target_span[0]
    return replace(use, target=use.target_with(noun), target_span=(start, start + len(noun)))


def correction_sticks(engine: Engine, uses: Sequence[Use], b: str, with_mt: bool) -> bool:
    *confirmed, corrected, new = uses
    edits = [(use.source, use.target) for use in confirmed]
    for source, target in [*edits, (corrected.source, corrected.target_with(b))]:
        engine.learn(source, target, mt=engine.translate(source).text if with_mt else None)
    return b.lower() in engine.translate(new.source).text.lower()


def keeps_wording(engine: Engine, use: Use, word: str) -> bool:
    """Whether the confirmed words, but for the swapped one's, all come out in their order."""
    engine.learn(use.source, use.target, Context())
    lang = engine.model.target_lang
    found = iter(Source(engine.translate(use.source_with(word)).text, lang).tokens)
    wanted = Source(use.target_with(""), lang).tokens
    return all(any(token.surface == other.surface for other in found) for token in wanted)


if __name__ == "__main__":
    typer.run(main)
