"""Whether a glossary's terms reach the output, and what enforcing them does to BLEU.

The terms are drawn from a dev stream by co-occurrence alone. They are sought in the output with a
regular expression, so neither step relies on Redraft's tokeniser or aligner.

    python benchmarks/glossary.py --model MODEL --dev lohelp.dev.tsv [--test lohelp.test.tsv]
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, repeat
from pathlib import Path
from typing import Annotated

import typer
from sacrebleu.metrics import BLEU

from redraft.cli.streams import read_rows
from redraft.engine import Engine, Model
from redraft.engine.offline.simulation import Row
from redraft.engine.wishes.wording import Wording
from redraft.text.words.forms import is_content_word

LEAST_SEGMENTS = 3
LEAST_DICE = 0.7
# A word that is no part of a path, a file name or a hyphenated compound.
BEFORE, AFTER = r"(?<![\w/\\.@$%-])", r"(?![\w/\\@-]|\.\w)"
WORD = re.compile(rf"{BEFORE}[^\W\d_]{{4,}}{AFTER}")


def main(
    model: Annotated[Path, typer.Option()],
    dev: Annotated[Path, typer.Option(help="The stream that the terms are drawn from.")],
    test: Annotated[Path | None, typer.Option(help="A second stream to translate.")] = None,
    terms: int = 200,
    limit: Annotated[int | None, typer.Option(help="Translate only the first segments.")] = None,
) -> None:
    loaded = Model.load(model)
    glossary = draw_terms(read_rows(dev, *loaded.languages, None), *loaded.languages, terms)
    plain, bound = Engine(loaded), Engine(loaded)
    bound.add_terms(list(glossary.items()))
    print(f"{len(glossary)} terms from {dev.name}\n")
    print("| Stream | Occurrences | Kept without | Kept with | BLEU without | BLEU with |")
    print("|---|--:|--:|--:|--:|--:|")
    for stream in filter(None, (dev, test)):
        rows = read_rows(stream, *loaded.languages, limit)
        due = [terms_due(row.source, glossary) for row in rows]
        occurrences = sum(map(Counter.total, due))
        without = [plain.translate(row.source).text for row in rows]
        with_terms = [bound.translate(row.source).text for row in rows]
        bleu = BLEU(trg_lang=loaded.target_lang, references=[[row.target for row in rows]])
        cells = [
            *(
                f"{sum(map(kept, due, run, repeat(loaded.target_lang))) / occurrences:.1%}"
                for run in (without, with_terms)
            ),
            *(f"{bleu.corpus_score(run, None).score:.1f}" for run in (without, with_terms)),
        ]
        print(f"| {stream.stem} | {occurrences:,} | {' | '.join(cells)} |", flush=True)


def draw_terms(
    rows: Sequence[Row], source_lang: str, target_lang: str, size: int
) -> dict[str, str]:
    """The commonest phrases that have a steady translation, by Dice's coefficient."""
    small = {word for row in rows for word in WORD.findall(row.target) if word.islower()}
    sources: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    together: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, target in dict.fromkeys((row.source, row.target) for row in rows):
        if (first := WORD.match(target)) and first[0].lower() in small:
            target = target[0].lower() + target[1:]  # That capital is the sentence's.
        ours, theirs = phrases(source.lower(), source_lang), phrases(target, target_lang)
        sources.update(ours)
        targets.update(theirs)
        for phrase in ours:
            together[phrase].update(theirs)

    # Best pairs first and each side once, so that half a phrase does not take its translation.
    candidates = [
        (2 * both / (sources[source] + targets[target]), len(source) + len(target), source, target)
        for source, partners in together.items()
        for target, both in partners.items()
        if both >= LEAST_SEGMENTS
    ]
    glossary: dict[str, str] = {}
    for dice, _, source, target in sorted(candidates, reverse=True):
        if dice >= LEAST_DICE and source not in glossary and target not in glossary.values():
            glossary[source] = target
    return dict(sorted(glossary.items(), key=lambda term: -sources[term[0]])[:size])


def phrases(text: str, lang: str) -> set[str]:
    """Content words, alone and in pairs."""
    words = [word for word in WORD.finditer(text) if is_content_word(word[0], lang)]
    pairs = (f"{one[0]} {other[0]}" for one, other in pairwise(words))
    return {word[0] for word in words} | {pair for pair in pairs if pair in text}


def terms_due(source: str, glossary: Mapping[str, str]) -> Counter[str]:
    """How often each target term should occur. The longest match wins."""
    choices = "|".join(sorted(glossary, key=len, reverse=True))
    found = re.findall(f"{BEFORE}(?:{choices}){AFTER}", source.lower())
    return Counter(glossary[term].casefold() for term in found)


def kept(due: Counter[str], translation: str, lang: str) -> int:
    """In any form or case, and within compounds too."""
    wording = Wording(translation, lang)
    found = {term: len([*wording.occurrences(term)]) for term in due}
    return sum(min(count, found[term]) for term, count in due.items())


if __name__ == "__main__":
    typer.run(main)
