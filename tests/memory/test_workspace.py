from itertools import product
from random import Random

import pytest

from redraft.memory.lesson import Respelling, Trial
from redraft.store.records import Context
from tests.memory.lessons import add, new_workspace

SOURCES, TARGETS = ["door", "file", "page"], ["Tür", "Pforte", "Datei", "Seite"]
CONTEXTS = [Context(document=d, translator=t) for d, t in product(["", "a", "b"], ["", "x"])]


def random_entry(rng, sequence):
    size = rng.randint(1, 3)
    return {
        "sequence": sequence,
        "source": " ".join(rng.choices(SOURCES, k=size)),
        "target": " ".join(rng.choices(TARGETS, k=size)),
        "scopes": {"document": rng.choice(["", "a", "b"]), "translator": rng.choice(["", "x"])},
        "changed": rng.sample(range(size), rng.randint(0, 1)),
        "deliberate": rng.random() < 0.5,
        "respellings": (Respelling("word", "a", "b"),) * rng.randint(0, 1),
        "step": {rng.choice(["Glue", "Count"]): rng.uniform(-0.01, 0.01)},
        "separators": {rng.choice(["group", "decimal"]): rng.choice(".,")},
        "trials": (Trial(rng.gauss(), rng.random() < 0.5, rng.random() < 0.8, True),),
    }


def all_that_shows(workspace):
    """What each part answers."""
    sources, targets = map(workspace.vocabulary.encode, (SOURCES, TARGETS))

    def probabilities(model):
        return [model.probability([a, b], c) for a, b, c in product(targets, repeat=3)]

    shown = {
        "ids": (sorted(workspace.by_id), sorted(workspace.by_sequence)),
        "lexicon": [workspace.lexicon.count(f, e) for f, e in product(sources, targets)],
        "language model": probabilities(workspace.language_model),
        "drift": workspace.habits.drift(),
        "separators": workspace.habits.separators(),
        "bias": workspace.habits.bias(),
        "respellers": [lesson.sequence for lesson in workspace.habits.respellers()],
    }
    for context in CONTEXTS:
        ids = workspace.scopes.ids(context)
        exact = [workspace.exact.find(source, context) for source in SOURCES]
        shown[context] = {
            "sizes": workspace.scopes.sizes(context),
            "document": [list(target) for target in workspace.scopes.recent_targets(context)],
            "usages": [workspace.table.usages(word, ids, 3) for word in sources],
            "exact": [lesson and lesson.sequence for lesson in exact],
            "near": [m.lesson.sequence for m in workspace.near_matches(sources, context)],
            "consistent": workspace.habits.is_consistent(context.document),
        }
    return shown


def workspace_of(entries):
    workspace = new_workspace()
    workspace.vocabulary.encode(SOURCES + TARGETS)
    for entry in entries:
        add(workspace, **entry)
    return workspace


@pytest.mark.parametrize("kept", [0, 1, 10, 25, 39])
def test_removing_undoes_adding_in_every_part_and_in_any_order(kept):
    rng = Random(kept)
    entries = [random_entry(rng, sequence) for sequence in range(40)]
    workspace = workspace_of(rng.sample(entries, 40))
    before = all_that_shows(workspace)
    removed = rng.sample(range(40), 40 - kept)
    for sequence in removed:
        assert workspace.remove(str(sequence)).sequence == sequence

    direct = workspace_of(entry for entry in entries if entry["sequence"] not in removed)
    assert all_that_shows(workspace) == all_that_shows(direct) != before


@pytest.mark.parametrize("size", [1, 7, 40])
def test_filling_in_batches_is_the_same_as_adding_one_by_one(size):
    rng = Random(size)
    added, filled = workspace_of(random_entry(rng, n) for n in range(40)), workspace_of([])
    lessons = list(added.by_sequence.values())
    steps = list(filled.fill(lessons[n : n + size] for n in range(0, 40, size)))
    assert len(steps) == len(range(0, 40, size))
    assert all_that_shows(filled) == all_that_shows(added)


def test_a_postedit_that_was_set_aside_comes_back_even_after_an_error():
    rng = Random(0)
    entries = [random_entry(rng, sequence) for sequence in range(10)]
    workspace = workspace_of(entries)
    with pytest.raises(KeyError), workspace.without("0"):
        assert all_that_shows(workspace) == all_that_shows(workspace_of(entries[1:]))
        raise KeyError
    assert all_that_shows(workspace) == all_that_shows(workspace_of(entries))


def test_removing_an_unknown_id_does_nothing():
    assert new_workspace().remove("1") is None
