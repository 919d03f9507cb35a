"""`--workers`: replicas behind one port."""

import asyncio
import os
import re
import signal
import socket
import time
from pathlib import Path

import httpx
import pytest

from redraft.server.workers.board import Balance, Board
from tests.server.test_replicas import word

pytestmark = pytest.mark.slow


def workers_of(server):
    pid = server.process.pid
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def metric(server, pattern):
    return float(re.search(rf"^{pattern} (\S+)$", server.http.get("/metrics").text, re.M)[1])


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid):
    try:
        return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def test_two_workers_are_one_server(serve, location):
    server = serve("--workers", 2, "--store", location)
    pids, translated = workers_of(server), 'redraft_requests_total{.*"/translate".*}'
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as other:
        clients = [server.http, other]
        for number in range(40):
            teacher, asker = clients[number % 2], clients[1 - number % 2]
            teacher.post("/postedit", json={"source": word(number), "target": f"{word(number)}ung"})
            answer = asker.post("/translate", json={"text": word(number)})
            assert answer.json()["translation"] == f"{word(number)}ung"
        assert (metric(server, translated), metric(server, "redraft_workers")) == (40, 2)

        os.kill(pids[0], signal.SIGSTOP)  # Each client has a worker of its own.
        stalled = 0
        for client in clients:
            try:
                client.get("/health", timeout=2)
            except httpx.TimeoutException:
                stalled += 1
        assert stalled == 1

    os.kill(pids[0], signal.SIGKILL)
    wait_until(lambda: pids[0] not in workers_of(server))
    wait_until(lambda: metric(server, "redraft_workers") == 2)
    assert (metric(server, translated), metric(server, "redraft_requests_in_flight")) == (40, 1)
    for _ in range(2):
        answer = httpx.post(f"{server.url}/translate", json={"text": word(7)}, trust_env=False)
        assert answer.json()["translation"] == f"{word(7)}ung"

    pids = workers_of(server)
    server.kill()
    wait_until(lambda: not any(map(is_running, pids)))


def test_sigterm_lets_a_request_finish_and_leaves_nothing(serve, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    server = serve("--workers", 2, environment={"TMPDIR": str(scratch)})
    pids, body = workers_of(server), b'{"source": "door", "target": "Tor"}'
    head = b"POST /postedit HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body))
        assert connection.recv(1000).startswith(b"HTTP/1.1 100")
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: sum(map(is_running, pids)) == 1)
        connection.sendall(body)
        assert connection.recv(1000).startswith(b"HTTP/1.1 200")
    assert (server.process.wait(60), server.log()) == (0, "")
    assert not any(map(is_running, pids))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["redraft.db", "scratch"]


@pytest.mark.parametrize(
    ("busy", "closes"), [((1, 0), True), ((1, 1), False), ((0, 0), False), ((3, 1), False)]
)
def test_a_client_is_sent_on_only_from_a_busy_worker_to_an_idle_one(busy, closes):
    board, sent = Board(2), []
    board.pids[:], board.busy[:] = (1, 2), busy

    async def app(scope, receive, send):
        await send({"type": "http.response.start", "headers": []})

    async def send(message):
        sent.append(message)

    asyncio.run(Balance(app, board, 0)({"type": "http"}, None, send))
    assert (bool(sent[0]["headers"]), tuple(board.busy)) == (closes, busy)
