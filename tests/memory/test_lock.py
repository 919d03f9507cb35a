from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

import pytest

from redraft.memory.lock import Locked


def test_readers_share_it():
    lock, all_inside = Locked(None), Barrier(3)

    def read(_):
        with lock.reading():
            return all_inside.wait(timeout=60)

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(read, range(3))) == [0, 1, 2]


def test_a_writer_is_alone():
    lock, inside, company = Locked(None), [], set()

    def enter(role):
        with getattr(lock, role)():
            inside.append(role)
            sleep(0.001)
            company.add(tuple(inside))
            inside.remove(role)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(enter, ["reading", "reading", "writing"] * 30))
    assert {roles for roles in company if "writing" in roles} == {("writing",)}
    assert lock.writes == (30,)


def test_an_error_releases_it():
    lock = Locked(None)
    for hold in (lock.reading, lock.writing, lock.reading):
        with pytest.raises(KeyError), hold():
            raise KeyError
