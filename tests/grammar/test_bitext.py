from random import Random

import pytest

from redraft.grammar.bitext import BitextBuilder
from redraft.native._native import Bitext


@pytest.mark.parametrize("count", [0, 1, 50])
def test_the_suffix_array_finds_what_a_scan_of_the_sources_finds(count):
    rng, builder = Random(count), BitextBuilder()
    words = [1, 2, 300, 70_000]  # Of one, two and three bytes.
    sources = [rng.choices(words, k=rng.randint(1, 9)) for _ in range(count)]
    for source in sources:
        builder.add(source, rng.choices(words, k=4), [])
    arrays = builder.build()
    bitext = Bitext(arrays.tokens, arrays.suffixes)

    for _ in range(100):
        phrase = rng.choices(words, k=rng.randint(1, 4))
        assert sorted(arrays.suffixes[slice(*bitext.run(phrase))]) == [
            start + i
            for start, source in zip(arrays.pair_starts, sources, strict=True)
            for i in range(len(source))
            if source[i : i + len(phrase)] == phrase
        ]
