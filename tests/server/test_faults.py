"""No acknowledged post-edit is lost, and none is stored twice."""

import itertools
import multiprocessing
import random
import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import pytest

from redraft.store.store import Store
from tests.server.process import serve_empty
from tests.store.log import changes
from tests.store.postgres import free_port
from tests.toy import toy_pairs

pytestmark = pytest.mark.slow

KILLS = 50
PRELOADED = ["redraft.cli.serve", "redraft.engine", "redraft.server.app", "redraft.server.listener"]
PRELOADED += ["httpx", "pytest", "sqlalchemy.dialects.sqlite"]


class Writers:
    """Clients that send each post-edit until it is acknowledged."""

    def __init__(self, url):
        self.http = httpx.Client(base_url=url, timeout=60, trust_env=False)
        self.acknowledged, self.faults = [], set()
        self._numbers, self._done, self._progress = itertools.count(), False, threading.Condition()

    def write(self):
        while not self._done:
            id = str(next(self._numbers))
            body = {"id": id, "source": f"red door {id}", "target": f"rote Tür {id}", "mt": "Tor"}
            while (outcome := self._send(body)) != 200 and not self._done:
                self.faults.add(outcome)
                time.sleep(0.05)
            with self._progress:
                self.acknowledged += [id] * (outcome == 200)
                self._progress.notify_all()

    def _send(self, body):
        try:
            return self.http.post("/postedit", json=body).status_code
        except httpx.TransportError:
            return "no answer"

    def wait_for_more(self, count):
        with self._progress:
            goal = len(self.acknowledged) + count
            assert self._progress.wait_for(lambda: len(self.acknowledged) >= goal, timeout=120)

    @contextmanager
    def running(self):
        with self.http, ThreadPoolExecutor() as pool:
            writers = [pool.submit(self.write) for _ in range(3)]
            try:
                yield self
            finally:
                self._done = True
            for writer in writers:
                writer.result()

    def check(self, location):
        with closing(Store(location)) as store:
            logged = [change.id for change in changes(store, 0, "", limit=10**6)]
            assert len(logged) == len(set(logged))
            addresses = {("default", id) for id in self.acknowledged}
            assert set(store.find("postedit", addresses)) == addresses


def test_kill_9_at_random_moments(tmp_path):
    location, port, rng = tmp_path / "store.db", free_port(), random.Random(0)
    starter = multiprocessing.get_context("forkserver")  # Imports once, for all fifty starts.
    starter.set_forkserver_preload(PRELOADED)
    with Writers(f"http://127.0.0.1:{port}").running() as writers:
        for _ in range(KILLS):
            process = starter.Process(target=serve_empty, args=(location, port))
            process.start()
            try:
                writers.wait_for_more(rng.randrange(6))  # With 0, it dies while starting.
                time.sleep(rng.uniform(0, 0.03))
            finally:
                process.kill()
                process.join()
    assert writers.faults == {"no answer"}
    writers.check(location)


def test_translations_are_the_same_after_kill_9(serve, model_folder):
    server = serve(model=["--model", model_folder])

    def translations():
        return [
            server.post("/translate", text=source, document="1", nbest=5, explain=True)
            for source, _ in toy_pairs(20, seed=2)
        ]

    untaught = translations()
    for number, (source, target) in enumerate(toy_pairs(40, seed=1)):
        shown = server.translate(source, document=number % 2)
        edited = target.replace("Sie ", "Sie bitte ").replace("Datei", "Akte")
        id = number % 30  # The last ten replace others.
        server.post("/postedit", id=id, source=source, target=edited, mt=shown, document=number % 2)
    server.http.delete("/postedit/12").raise_for_status()
    server.post("/glossary", source="window", target="Sichtfeld")
    taught, stored = translations(), server.http.get("/postedits").json()
    assert taught != untaught

    server.kill()
    server = serve(model=["--model", model_folder])
    assert server.http.get("/postedits").json() == stored
    assert translations() == taught


def test_postgresql_restarts_under_load(serve, postgres):
    location = postgres.new_location()
    server = serve("--store", location)
    with Writers(server.url).running() as writers:
        for _ in range(2):
            writers.wait_for_more(20)
            postgres.crash()
            try:
                refused = server.http.post("/translate", json={"text": "red door"})
                assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
                assert server.http.get("/health").status_code == 503
            finally:
                postgres.start()
        writers.wait_for_more(20)
    assert writers.faults == {503}
    writers.check(location)
    assert server.translate("red door 1") == "rote Tür 1"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk(serve, tmp_path):
    """A limit on the size of the server's files stands in for the disk's."""
    server = serve()
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (500_000, unlimited[1]))
    for stored in range(1000):
        pair = {"source": "door " * (stored + 1), "target": f"Tür {stored}", "id": str(stored)}
        if (answer := server.http.post("/postedit", json=pair)).status_code != 200:
            break
    assert answer.status_code == 503
    assert server.translate(pair["source"]) != pair["target"]  # What was refused is not in effect.
    assert server.translate("door ") == "Tür 0"
    assert server.http.get("/postedits").json()["total"] == stored
    upload = {"file": ("big.tmx", b" " * 1_500_000)}  # Too big to be held in memory.
    for path in ("/import", "/libretranslate/translate"):
        assert server.http.post(path, files=upload).status_code == 503

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    server.post("/postedit", **pair)
    server.kill()
    with closing(Store(tmp_path / "redraft.db")) as store:
        assert [c.record.id for c in changes(store, 0, "")] == [str(n) for n in range(stored + 1)]
