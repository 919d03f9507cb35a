import random

import pytest
from rapidfuzz.distance import Levenshtein

from redraft.engine import Engine, Model
from redraft.engine.model.corpus import Corpus
from redraft.projects.quote.counting import Count, count
from redraft.projects.quote.fuzzy import LEAST, Entry, FuzzyIndex
from redraft.store.records import PostEdit

PAIR = "en", "de"


@pytest.mark.parametrize(
    ("text", "words", "characters"),
    [
        ("Don't re-open it - 3.5 times.", 5, 24),
        ('Press <g id="1">St</g>art<x id="2"/>now, %s.', 3, 15),
        ("cafe\u0301", 1, 4),
        ("打开文件。", 4, 5),
        ("Redraftでファイルを開く。", 9, 16),
        ("파일을 엽니다.", 2, 7),
        ("เปิดแฟ้มข้อมูล", 3, 14),
        ("{n, plural, one {# file} other {# files}}", 2, 9),
    ],
)
def test_counting(text, words, characters):
    assert count(text, "en") == Count(1, words, characters)


def test_the_index_finds_what_comparing_with_everything_finds():
    rng = random.Random(0)

    def sentence():
        return [min(rng.randrange(6), rng.randrange(6)) for _ in range(rng.randint(1, 12))]

    memory = [sentence() for _ in range(400)]
    entries = [Entry(PostEdit(str(n), "en", "de", "-", "-"), it) for n, it in enumerate(memory)]
    index = FuzzyIndex(
        entries, lambda text: [int(word) for word in text.split()], Corpus(Model.empty(*PAIR))
    )
    found = set()
    for words in (sentence() for _ in range(300)):
        sizes = ((max(len(words), len(it)), Levenshtein.distance(words, it)) for it in memory)
        best = min(max(100 * (size - edits) // size for size, edits in sizes), 99)
        assert index.best(" ".join(map(str, words))) == best * (best >= LEAST)
        found.add(best)
    assert {66, 75, 80, 99} <= found


def test_a_store_and_a_running_engine_give_the_editors_figures():
    engine = Engine(Model.empty("en", "de"))
    engine.learn("Close the red door after 5 minutes.", "Schließe die Tür.", id="own")
    system = engine.replica.system("default")
    near = "Close the blue door after 5 minutes."
    assert engine.matches(near)[0][1] == 7 / 8
    for index in (
        FuzzyIndex.of_system(system),
        FuzzyIndex.of_store(engine.store, "default", engine.model),
    ):
        assert index.best(" Close the red door after 5 minutes.") == 100
        assert index.best("close the red door after 9 minutes.") == 99
        assert index.best(near) == 87
        assert index.best(near, but="own") == index.best("Close it.") == 0
    assert FuzzyIndex.of_store(engine.store, "other", engine.model).best(near) == 0
    assert FuzzyIndex.of_store(engine.store, "default", Model.empty("en", "fr")).best(near) == 0
