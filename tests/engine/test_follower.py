"""Each workspace follows its own log, and each engine its own language pair."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial, partialmethod

import pytest

from redraft.engine import Context, Engine, Model, Settings, Store, follower
from redraft.engine.online import OnlineSystem
from redraft.engine.replica import Replica
from redraft.memory.workspace import Workspace
from redraft.store.feed import Feed
from redraft.store.records import PostEdit
from redraft.store.store import StoreUnavailableError
from redraft.store.terms import new_term
from redraft.text.pacing import paced_by
from redraft.text.words.forms import fold
from tests.engine.editing import behaviour, client_pairs

SMALL, LARGE = Context("small"), Context("large")


@pytest.fixture
def read(monkeypatch):
    """The sources of the records that have been read from the store."""
    sources = []

    def counted(feed, method, *arguments):
        changes = method(feed, *arguments)
        sources.extend(change.record and change.record.source for change in changes)
        return changes

    for name in ("changes", "standing"):
        monkeypatch.setattr(Feed, name, partialmethod(counted, getattr(Feed, name)))
    return sources


def engine_on(store, target="de"):
    return Engine(Model.empty("en", target), store)


def spelled(number):
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def add_terms(store, count, workspace="large", target="de"):
    words = map(spelled, range(count))
    store.put_terms(new_term(("en", target), f"en{w}", f"De{w}", workspace) for w in words)


def test_a_workspace_reads_nothing_of_another_or_of_another_pair(read):
    engine = engine_on(store := Store())
    engine.learn("door", "Tür", SMALL)
    engine.catch_up()
    add_terms(store, 30)
    add_terms(store, 30, "small", "fr")
    engine_on(store).learn("hatch", "Luke", SMALL)
    read.clear()
    assert engine.translate("hatch", SMALL).text == "Luke"
    assert read == ["hatch"]
    restarted = engine_on(store)
    assert read == ["hatch"]
    assert restarted.translate("door", SMALL).text == "Tür"
    assert read == ["hatch", "door", "hatch"]


def test_catching_up_ahead_leaves_nothing_for_a_request(read):
    engine = engine_on(store := Store())
    add_terms(store, 30)
    engine.catch_up()
    read.clear()
    assert engine.translate("enh", LARGE).text == "Deh"
    assert not read


def test_a_restart_reads_what_stands_once_and_learns_it_in_batches(read, monkeypatch):
    monkeypatch.setattr(follower, "_BATCH", 4)
    engine, words = engine_on(store := Store()), [spelled(n) for n in range(10)]
    for word in words:
        engine.forget(engine.learn(f"old{word}", "Alt"))
        engine.learn(f"en{word}", f"De{word}")
    read.clear()
    monkeypatch.setattr(Workspace, "add", None)  # It would learn one post-edit at a time.
    monkeypatch.setattr(OnlineSystem, "align", None)
    assert engine_on(store).translate("ena enj").text == engine.translate("ena enj").text
    assert read == [f"en{word}" for word in words]


def test_a_small_workspace_is_served_while_a_large_one_loads(monkeypatch):
    monkeypatch.setattr(follower, "_BATCH", 4)
    add_terms(store := Store(), 30)
    engine_on(store).learn("door", "Tür", SMALL)
    engine, answers = engine_on(store), []

    def meanwhile():
        with paced_by(lambda: None):
            answers.append(engine.translate("door", SMALL).text)
            store.delete_all("term", "large", [new_term(("en", "de"), "ena", "Dea").id])

    with paced_by(meanwhile):
        assert engine.translate("ena encj", LARGE).text == "ena Decj"
    assert answers.count("Tür") > 30 // 4


def test_a_load_that_the_store_cuts_short_starts_again(monkeypatch):
    monkeypatch.setattr(follower, "_BATCH", 4)
    add_terms(store := Store(), 10)
    engine = engine_on(store)

    def fail(*_):
        raise StoreUnavailableError

    with monkeypatch.context() as patch, pytest.raises(StoreUnavailableError):
        patch.setattr(store, "put_derived", fail)
        engine.translate("enj", LARGE)
    assert engine.translate("ena enj", LARGE).text == "Dea Dej"


def test_an_id_that_passes_to_another_pair_is_forgotten_in_the_first():
    german, french = engine_on(store := Store()), engine_on(store, "fr")
    german.learn("door", "Tür", id="1")
    assert german.translate("door").text == "Tür"
    french.learn("door", "porte", id="1")
    assert german.translate("door").text == "door"


def test_the_reverse_pair_is_read_on_request():
    def turn(record):
        sides = {"source": record.target, "target": record.source}
        return replace(record, source_lang="de", target_lang="en", **sides)

    engine = engine_on(store := Store())
    engine.learn("door", "Tür", id="1")
    new_system = partial(OnlineSystem, Model.empty("de", "en"), Settings())
    assert Replica(store, new_system).system("default").stored("1") is None
    both = Replica(store, new_system, turn)
    assert both.system("default").stored("1") == PostEdit("1", "de", "en", "Tür", "door")
    engine.forget("1")
    assert both.system("default").stored("1") is None


def test_the_words_of_forgotten_postedits_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(follower, "LEAST_WASTE", 10)
    engine, sizes = engine_on(Store()), []
    engine.learn("door", "Tür")
    for word in map(spelled, range(60)):
        engine.forget(engine.learn(f"x{word}", f"Y{word}", Context(document=word)))
        with engine.replica.system("default").workspace.reading() as workspace:
            sizes.append(len(workspace.vocabulary) + fold.cache_info().currsize)
    assert max(sizes[35:]) <= max(sizes[12:25])
    assert engine.translate("door").text == "Tür"


def test_threads_take_over_a_load_from_each_other(model, monkeypatch):
    monkeypatch.setattr(follower, "_BATCH", 2)
    first = Engine(model)
    other = engine_on(first.store)
    for n, pair in enumerate(client_pairs(9, seed=4)):
        (other if n == 8 else first).learn(*pair)  # The last has yet to be aligned for the model.
    restarted, steps = Engine(model, first.store), 0

    def leave():
        raise InterruptedError

    def take_a_step():
        with paced_by(leave):
            restarted.replica.system("default")

    with ExitStack() as threads:  # All stay alive, so that no two have the same id.
        while error := threads.enter_context(ThreadPoolExecutor()).submit(take_a_step).exception():
            assert isinstance(error, InterruptedError)
            steps += 1
    assert steps > 6
    assert behaviour(restarted) == behaviour(first)
