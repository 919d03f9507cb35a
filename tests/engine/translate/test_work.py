"""Counts of work done, which stand in for times."""

import pytest

from redraft.engine import Context, Model, Settings
from redraft.engine.offline.simulation import Row, Simulator
from redraft.memory.lesson import Derived
from redraft.store.records import PostEdit
from redraft.text.preparing.source import Source
from tests.toy import toy_pairs, true_links

TEXT = "The red door and the small book are here."


def work(simulator, text):
    """Occurrences extracted from, and hypotheses scored, once the bitext's caches are warm."""
    counts = []

    def count(_, outcome, __):
        counts.append((outcome.sentence.work.occurrences, outcome.sentence.hypotheses_scored))

    for _ in range(2):
        counts.clear()
        simulator.translate(Row(text, ""), observe=count)
    [counted] = counts
    return counted


def fill(simulator, total):
    """Up to so many post-edits, in documents of twenty."""
    pairs = [
        (*pair, Derived.flatten(true_links(*pair)), Source(pair[0], "en").forms)
        for pair in toy_pairs(300, seed=1)
    ]
    for n in range(total):
        source, target, links, forms = pairs[n % len(pairs)]
        derived = Derived(source=forms, target=Source(target, "de").copies, links=links)
        postedit = PostEdit(str(n), "en", "de", source, target, Context(document=str(n // 20)))
        simulator.system.apply(n, postedit, derived)


def test_work_stops_growing_with_the_postedits(model):
    simulator = Simulator(model, Settings(lookup_limit=5))
    fill(simulator, 600)
    few = work(simulator, TEXT)
    fill(simulator, 6000)
    assert work(simulator, TEXT) == pytest.approx(few, rel=0.25)

    unlimited = Simulator(model, Settings(lookup_limit=0))
    unlimited.system.workspace = simulator.system.workspace
    assert work(unlimited, TEXT)[0] > 10 * few[0]


def test_work_is_linear_in_length_past_forty_words(model):
    simulator = Simulator(model, Settings())
    fill(simulator, 50)
    words = " ".join(source[:-1].lower() for source, _ in toy_pairs(30, seed=2)).split()
    short, long = (work(simulator, " ".join(words[:length])) for length in (45, 135))
    assert long[0] < 3 * 1.4 * short[0]
    assert long[1] < 3 * 1.4 * short[1]


def test_a_frequent_pattern_is_extracted_from_the_bitext_only_once(model_folder):
    simulator, counts = Simulator(Model.load(model_folder), Settings()), []
    for _ in range(2):
        simulator.translate(
            Row(TEXT, ""), observe=lambda _, o, __: counts.append(o.sentence.work.occurrences)
        )
    assert counts[1] < counts[0] / 4


@pytest.mark.parametrize("unit", ["a-", "<a ", "x.y,", "a "])
def test_a_run_of_stray_letters_takes_no_more_search_than_prose(model, unit):
    def searched(text):
        tokens = []
        simulator.translate(Row(text, ""), observe=lambda d, *_: tokens.append(len(d.source.forms)))
        return sum(tokens)

    simulator = Simulator(model, Settings())
    assert searched((unit * 5000)[:9999]) <= searched(f"{TEXT} " * 10)  # A twentieth as long.
