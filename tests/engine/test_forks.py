import multiprocessing
import os
import sys
import time

import pytest

from redraft.engine import Context, Engine, InputError, Model, Store
from redraft.engine.exchange.files import translate_file
from redraft.engine.forks import in_forks

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks only on Linux")


def forked(work, items, finished=lambda item: None):
    return in_forks(work, items, 4, finished, count=3, disconnect=lambda: None)


def test_results_come_in_order_from_several_processes():
    told = []
    with forked(lambda n: (n * n, os.getpid()), range(40), told.append) as results:
        squares, pids = zip(*results, strict=True)
    assert squares == tuple(n * n for n in range(40))
    assert len(set(pids)) == 4
    assert sorted(told) == [*range(40)]


def test_an_error_comes_in_its_place_and_ends_the_rest():
    def work(n):
        if n == 1:
            raise InputError("one is bad")
        time.sleep(600 * (n % 3 == 2))

    with pytest.raises(InputError, match="one is bad"), forked(work, range(9)) as results:
        list(results)
    assert not multiprocessing.active_children()


def test_a_process_that_dies_is_reported():
    with (
        pytest.raises(OSError, match="REDRAFT_PROCESSES"),
        forked(lambda n: n == 5 and os._exit(1), range(9)) as results,
    ):
        list(results)


@pytest.mark.parametrize("name", [None, "store.db"])
def test_a_file_comes_out_the_same_and_the_store_stays_sound(tmp_path, name):
    store = Store(name and tmp_path / name)
    alone, shared = (Engine(Model.empty("en", "de"), store, processes=n) for n in (1, 2))
    alone.learn("Close the door 1 times.", "Schließe die Tür 1 Mal.")
    data = "".join(f"Close the door {n} times.\n" for n in range(150)).encode()
    spent = os.times().children_user
    result = translate_file(shared, data, "a.txt", Context())
    assert os.times().children_user > spent
    assert result == translate_file(alone, data, "a.txt", Context())
    shared.learn("Open it.", "Öffne es.")
    assert alone.translate("Open it.").text == "Öffne es."
