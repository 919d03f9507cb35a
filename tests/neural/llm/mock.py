"""A server with the OpenAI chat API, on loopback, that says what a test tells it to."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from redraft.neural.llm.client import LLM
from redraft.neural.llm.settings import LLMSettings

HANG, DROP = object(), object()  # In place of an answer: none until the test ends, or a lost line.


@dataclass
class Raw:
    status: int
    body: bytes = b'{"error": {"message": "secret"}}'
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return Raw(200, json.dumps({"choices": [choice]}).encode())


class MockLLM(ThreadingHTTPServer):
    """Gives its `answers` in turn, and the last for good. One may be a function of the sentence."""

    def __init__(self, *answers):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.requests, self.headers = list(answers), [], []
        self.slots = None  # What it says it has, as llama.cpp does.
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def client(self, **settings):
        return LLM(LLMSettings(url=self.url, model="mock", **settings))

    @property
    def prompts(self):
        return ["\n".join(m["content"] for m in body["messages"]) for body in self.requests]

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        slots = self.server.slots if self.path == "/props" else None
        self._send(Raw(200, b'{"total_slots": %d}' % slots) if slots else Raw(404))

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        server.requests.append(body)
        server.headers.append({"path": self.path} | {k.lower(): v for k, v in self.headers.items()})
        answer = server.answers.pop(0) if len(server.answers) > 1 else server.answers[0]
        if callable(answer):
            answer = answer(body["messages"][-1]["content"].splitlines()[-2].partition(": ")[2])
        if answer is HANG:
            server.released.wait()
        if answer is HANG or answer is DROP:
            return
        self._send(completion(answer) if isinstance(answer, str) else answer)

    def _send(self, raw):
        self.send_response(raw.status)
        headers = {"content-type": "application/json", "content-length": len(raw.body)}
        for name, value in (headers | raw.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(raw.body)

    def log_message(self, *_):
        pass
