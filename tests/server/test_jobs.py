"""Long jobs. Each test steps one through its segments, and counts those that were translated."""

import asyncio
import threading
from contextlib import asynccontextmanager

import httpx
import pytest
from fastapi.responses import StreamingResponse

from redraft.engine import Engine, Model
from redraft.engine.side_by_side import side_by_side
from redraft.server.app import create_app
from redraft.server.settings import ServerSettings
from redraft.server.traffic import bulk, priority, visit
from redraft.store.imports import Imports
from redraft.store.jobs import Jobs
from redraft.text.time_left import TimeLeft
from tests.neural.llm.mock import HANG, MockLLM

LINES = 500
ASYNC = {"Prefer": "respond-async"}


def upload(name="a", lines=LINES):
    return {"file": (f"{name}.txt", "".join(f"{name} line {n}\n" for n in range(lines)).encode())}


class Steps:
    """Holds each translation of a file's line until the test lets it go."""

    def __init__(self, monkeypatch):
        self.texts, self._begun, self._allowed = [], threading.Semaphore(0), threading.Semaphore(0)
        translate = Engine.translate

        def stepped(engine, text, *arguments, **options):
            if " line " in text:
                self.texts.append(text)
                self._begun.release()
                assert self._allowed.acquire(timeout=30)
            return translate(engine, text, *arguments, **options)

        monkeypatch.setattr(Engine, "translate", stepped)

    async def begun(self):
        assert await asyncio.to_thread(self._begun.acquire, timeout=30)

    def allow(self, count=10**4):
        self._allowed.release(count)


@pytest.fixture
def steps(monkeypatch):
    monkeypatch.setattr(bulk, "_REPORT_EVERY", 0)
    monkeypatch.setattr(
        "redraft.engine.engine.side_by_side",
        lambda work, items, _, finished: side_by_side(work, items, 1, finished),
    )
    steps = Steps(monkeypatch)
    yield steps
    steps.allow()


@asynccontextmanager
async def http_to(app):
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(app), base_url="http://localhost"
    ) as http:
        yield http


async def until(condition):
    async with asyncio.timeout(30):
        while not await condition():
            await asyncio.sleep(0.005)


def listed(http, count, **options):
    async def is_listed():
        return (await http.get("/jobs", **options)).json()["total"] == count

    return until(is_listed)


def test_a_job_is_followed_and_cancelled_through_another_process(connect, steps):
    async def scenario():
        async with http_to(connect().app) as one, http_to(connect().app) as other:
            sent = asyncio.create_task(
                one.post("/translate/file", files=upload(), data={"id": "j"})
            )
            steps.allow(3)
            for _ in range(4):
                await steps.begun()
            job = (await other.get("/jobs/j")).json()
            assert job.items() >= {"state": "running", "done": 3, "total": LINES}.items()
            assert job["seconds_left"] is not None
            assert (await other.get("/jobs/j", params={"workspace": "else"})).status_code == 404
            assert (await other.delete("/jobs/j")).json()["state"] == "cancelling"
            steps.allow()
            assert (await sent).status_code == 409
            job = (await other.get("/jobs/j")).json()
            assert (job["state"], job["seconds_left"]) == ("cancelled", None)

    asyncio.run(scenario())
    assert len(steps.texts) == 4


def test_the_result_of_a_deferred_job_is_the_usual_answer(client, key):
    mine, colleague, admin = key("acme"), key("acme"), key("acme", "admin")
    for files in (upload(lines=3), {"file": ("a.pdf", b"%PDF")}):
        usual = client.post("/translate/file", files=files, headers=mine)
        accepted = client.post("/translate/file", files=files, headers=mine | ASYNC)
        assert accepted.status_code == 202
        job = client.get(accepted.headers["location"], headers=mine).json()
        assert (job["state"], job["error"]) == (
            ("done", None) if usual.is_success else ("failed", usual.json()["detail"])
        )
        path = f"/jobs/{job['id']}"
        result = client.get(f"{path}/result", headers=mine)
        assert (result.status_code, result.content) == (usual.status_code, usual.content)
        assert result.headers == usual.headers
        assert client.get(f"{path}/result", headers=colleague).status_code == 404
        assert client.delete(path, headers=admin).status_code == 200
        assert client.get(f"{path}/result", headers=mine).status_code == 404


def test_cancelling_the_job_of_an_import_undoes_it(client, store, monkeypatch):
    monkeypatch.setattr(bulk, "_REPORT_EVERY", 0)
    put = store.put_postedits

    def cancel_after(*arguments):
        count = put(*arguments)
        client.delete("/jobs/j").raise_for_status()
        return count

    monkeypatch.setattr(store, "put_postedits", cancel_after)
    table = "".join(f"valve {n}\tVentil {n}\n" for n in range(300)).encode()
    answer = client.post("/import", files={"file": ("a.tsv", table)}, data={"id": "j"})
    assert answer.status_code == 409
    assert store.latest() > 0
    assert client.get("/postedits").json()["total"] == 0


def send_table(client, name="a.tsv"):
    table = "".join(f"valve {n}\tVentil {n}\n" for n in range(5)).encode()
    return client.post("/import", files={"file": (name, table)}, data={"id": "j"})


def test_an_import_whose_server_was_killed_resumes_at_once(client, store):
    Jobs(store.database, "default").begin("j", "import", "a.tsv", "")  # All that a kill leaves.
    Imports(store.database, "default").begin("j", "a.tsv")
    assert send_table(client, "b.tsv").status_code == 422
    assert send_table(client).json()["learned"] == 5
    assert [client.get(f"/{it}/j").json()["state"] for it in ("jobs", "imports")] == ["done"] * 2


def test_an_import_that_is_taken_over_stops_and_leaves_its_successor_alone(
    client, store, monkeypatch
):
    monkeypatch.setattr(bulk, "_REPORT_EVERY", 0)
    put = store.put_postedits

    def take_over_after(*arguments):
        count = put(*arguments)
        Jobs(store.database, "default").begin("j", "import", "a.tsv", "", resumes=True)
        Imports(store.database, "default").begin("j", "a.tsv")
        return count

    monkeypatch.setattr(store, "put_postedits", take_over_after)
    assert "was sent again" in send_table(client).json()["detail"]
    states = [client.get(f"/{it}/j").json()["state"] for it in ("jobs", "imports")]
    assert (states, client.get("/postedits").json()["total"]) == (["waiting", "running"], 5)


def test_a_job_that_waits_for_an_llm_is_cancelled_without_its_answer(store, monkeypatch):
    monkeypatch.setattr(bulk, "_REPORT_EVERY", 0)

    async def scenario(llm):
        async def is_asked():
            return llm.requests

        engine = Engine(Model.empty("en", "de"), store, llm=llm.client(timeout=3600))
        async with http_to(create_app([engine], ServerSettings())) as http:
            sent = asyncio.create_task(
                http.post("/translate/file", files=upload(), data={"id": "j"})
            )
            await until(is_asked)
            await http.delete("/jobs/j")
            assert (await asyncio.wait_for(sent, 30)).status_code == 409

    with MockLLM(HANG) as llm:
        asyncio.run(scenario(llm))
    assert len(llm.requests) == 1


def test_a_job_stops_when_its_client_leaves(connect, steps):
    app, left = connect().app, asyncio.Event()

    async def leaving(scope, receive, send):
        async def receive_or_leave():
            if message := next(messages, None):
                return message
            await left.wait()
            return {"type": "http.disconnect"}

        body = []
        while not body or body[-1].get("more_body"):
            body.append(await receive())
        messages = iter(body)
        await app(scope, receive_or_leave, send)

    async def scenario():
        async with http_to(leaving) as http, http_to(app) as other:
            sent = asyncio.create_task(http.post("/translate/file", files=upload()))
            await steps.begun()
            left.set()
            await listed(other, 1)
            steps.allow()
            await sent
            [job] = (await other.get("/jobs")).json()["items"]
            assert (job["state"], job["error"]) == ("failed", "the client has left")

    asyncio.run(scenario())
    assert len(steps.texts) == 1


def test_the_queue_is_bounded_for_a_key_a_workspace_and_all(connect, key, steps):
    app = connect(max_jobs=4, max_jobs_per_key=1).app
    one, two, three = (key("a", "admin") for _ in range(3))
    senders = [(one, None), (one, "key"), (two, None), (three, "workspace")]
    senders += [(key("b"), None), (key("c"), None), (key("d"), "server")]

    async def scenario():
        async with http_to(app) as http:
            admitted = []
            for n, (headers, limit) in enumerate(senders):
                sent = http.post(
                    "/translate/file", files=upload(lines=1), data={"id": f"j{n}"}, headers=headers
                )
                if limit:
                    refused = await sent
                    assert (refused.status_code, refused.headers["retry-after"]) == (429, "10")
                    assert limit in refused.json()["detail"]
                    continue
                admitted.append(asyncio.create_task(sent))

                async def is_queued(n=n, headers=headers):
                    return (await http.get(f"/jobs/j{n}", headers=headers)).is_success

                await until(is_queued)
            assert (await http.post("/translate", json={"text": "a"}, headers=one)).is_success
            steps.allow()
            assert all(answer.is_success for answer in await asyncio.gather(*admitted))
            assert (
                await http.post("/translate/file", files=upload(lines=1), headers=one)
            ).is_success

    asyncio.run(scenario())


def test_a_key_has_a_limit_of_its_own_on_requests_in_flight(connect, key, steps):
    app, busy, other = connect(max_requests_per_key=1).app, key("a"), key("a")

    async def scenario():
        async with http_to(app) as http:
            held = asyncio.create_task(
                http.post("/translate", json={"text": "a line 1"}, headers=busy)
            )
            await steps.begun()
            body = {"q": "a", "source": "en", "target": "de"}
            for refused in (
                await http.get("/postedits", headers=busy),
                await http.post("/libretranslate/translate", json=body, headers=busy),
            ):
                assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
            assert (await http.get("/postedits", headers=other)).is_success
            steps.allow()
            await held
            assert (await http.get("/postedits", headers=busy)).is_success

    asyncio.run(scenario())


def test_a_job_translates_nothing_while_a_request_is_at_work(connect, steps, monkeypatch):
    monkeypatch.setattr(bulk, "SLICE", 0)
    monkeypatch.setattr(visit, "SLICE", 60)
    monkeypatch.setitem(priority._PATIENCE, priority.Rank.BULK, 60)
    app, at_work, may_end = connect().app, threading.Event(), threading.Event()
    app.get("/slow")(lambda: at_work.set() or may_end.wait(30))

    async def scenario():
        async with http_to(app) as http:
            job = asyncio.create_task(http.post("/translate/file", files=upload(lines=9)))
            await steps.begun()
            request = asyncio.create_task(http.get("/slow"))
            await asyncio.to_thread(at_work.wait, 30)
            steps.allow()
            await asyncio.wait([job], timeout=0.3)
            assert len(steps.texts) == 1
            may_end.set()
            await asyncio.gather(job, request)
            assert len(steps.texts) == 9

    asyncio.run(scenario())


def test_a_job_that_is_kept_waiting_expects_to_take_longer(connect, steps, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(bulk, "TimeLeft", lambda: TimeLeft(lambda: now[0]))
    monkeypatch.setattr(bulk, "SLICE", 0)

    def give_way(_, rank):
        if rank is priority.Rank.BULK and len(steps.texts) == 1:
            now[0] += 60

    monkeypatch.setattr(priority.Priority, "give_way", give_way)

    async def scenario():
        async with http_to(connect().app) as http:
            sent = asyncio.create_task(
                http.post("/translate/file", files=upload(lines=12), data={"id": "j"})
            )
            await steps.begun()
            for _ in range(2):
                now[0] += 1
                steps.allow(1)
                await steps.begun()
            job = (await http.get("/jobs/j")).json()
            steps.allow()
            await sent
            return job

    job = asyncio.run(scenario())
    assert job["done"] == 2
    assert job["seconds_left"] > 20  # By itself it would need 10.


def test_a_stream_is_not_in_flight_and_shutdown_ends_it_and_refuses_the_rest(connect, steps):
    app, opened = connect(max_requests=1).app, asyncio.Event()

    async def events():
        yield "data: 1\n\n"
        opened.set()
        await asyncio.Future()

    app.get("/events")(lambda: StreamingResponse(events(), media_type="text/event-stream"))

    async def scenario():
        async with http_to(app) as http:
            stream = asyncio.create_task(http.get("/events"))
            await opened.wait()
            job = asyncio.create_task(http.post("/translate/file", files=upload()))
            await steps.begun()
            app.state.traffic.wind_down(0.05)
            assert (await stream).text == "data: 1\n\n"
            refused = await job  # Its thread is still held.
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
            assert "shutting down" in refused.json()["detail"]
            steps.allow()

            async def has_failed():
                return (await http.get("/jobs")).json()["items"][0]["state"] == "failed"

            await until(has_failed)
            assert "shutting down" in (await http.get("/jobs")).json()["items"][0]["error"]

    asyncio.run(scenario())
    assert len(steps.texts) == 1


def test_a_deferred_job_that_breaks_down_says_so(client, monkeypatch):
    monkeypatch.setattr(Engine, "translate", None)
    with pytest.raises(TypeError):
        client.post("/translate/file", files=upload(), data={"id": "j"}, headers=ASYNC)
    assert client.get("/jobs/j").json()["state"] == "failed"
    assert client.get("/jobs/j/result").status_code == 500
