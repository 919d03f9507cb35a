"""The catalogue's choice of a model, against a hub on loopback that can fail."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from redraft.neural import first_available
from redraft.neural.serving.baseline import locate

OPUS, M2M = "Helsinki-NLP/opus-mt-en-de", "facebook/m2m100_418M"
FILES = {"config.json": b"{}", "model.safetensors": b"weights"}
CUT_OFF = "cut off"


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.faults, self.requests, self.revision = {}, 0, "a" * 40


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        hub.requests += 1
        fault = next((fault for name, fault in hub.faults.items() if f"/{name}/" in path), None)
        sizes = [(name, len(data), hashlib.sha1(data).hexdigest()) for name, data in FILES.items()]
        if "/tree/" in path:
            listed = [{"type": "file", "path": n, "size": s, "oid": oid} for n, s, oid in sizes]
            body = json.dumps(listed).encode()
        elif path.startswith("/api/"):
            siblings = [{"rfilename": name} for name in FILES]
            body = json.dumps({"id": "x", "sha": hub.revision, "siblings": siblings}).encode()
        else:
            body = FILES[path.rpartition("/")[2]]
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("content-length", len(body))
        self.send_header("x-repo-commit", hub.revision)
        self.send_header("etag", hashlib.sha1(body).hexdigest())
        self.end_headers()
        if self.command == "GET" and not (fault == CUT_OFF and body == b"weights"):
            self.wfile.write(body)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module", autouse=True)
def _sandbox():
    """Unlike their neighbours, these tests need no torch."""


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", url)
        monkeypatch.setattr(
            "huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE",
            url + "/{repo_id}/resolve/{revision}/{filename}",
        )
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", str(tmp_path))
        monkeypatch.setattr("time.sleep", lambda _: None)  # Between the client's own retries.
        yield server
        server.shutdown()


def chosen(target="de"):
    said = []
    return first_available("en", target, said.append), " ".join(said)


def test_another_pair_s_model_does_not_beat_a_better_one(hub):
    assert chosen("ja")[0] == M2M
    assert chosen()[0] == OPUS


def test_a_later_start_asks_the_hub_nothing(hub):
    assert "revision: aaaaaaaa" in chosen()[1]
    hub.requests = 0
    assert (chosen()[0], hub.requests) == (OPUS, 0)


@pytest.mark.parametrize(("fault", "cause"), [(503, "answers 503"), (CUT_OFF, "closed connection")])
def test_a_passing_fault_falls_back_only_until_the_next_start(hub, fault, cause):
    hub.faults = {OPUS: fault}
    name, said = chosen()
    assert name == M2M
    assert cause in said
    hub.faults = {}
    assert chosen()[0] == OPUS


def test_a_lasting_refusal_falls_back_for_good_and_is_told_each_time(hub):
    hub.faults = {OPUS: 404}
    assert chosen()[0] == M2M
    hub.faults, hub.requests = {}, 0
    name, said = chosen()
    assert (name, hub.requests) == (M2M, 0)
    assert "answers 404" in said
    assert "To try it again, delete" in said


def test_the_revision_stays_when_another_program_fetches_a_newer(hub):
    chosen()
    hub.revision = "b" * 40
    locate(OPUS, download=True)
    name, _ = chosen()
    assert locate(name, download=False)[0].name == "a" * 40


def test_the_smaller_model_can_be_asked_for(hub, monkeypatch):
    name, said = chosen("uk")
    assert name == "Helsinki-NLP/opus-mt-tc-big-en-zle"
    assert "published BLEU: 32.1" in said
    monkeypatch.setenv("REDRAFT_NEURAL_SIZE", "small")
    assert chosen("uk")[0] == "Helsinki-NLP/opus-mt-en-uk"
