"""`redraft serve` as a process of its own."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

REDRAFT = str(Path(sys.executable).with_name("redraft"))
EMPTY_MODEL = ("--source", "en", "--target", "de")


class Server:
    def __init__(self, folder, *arguments, model=EMPTY_MODEL, environment=None):
        self.command = [REDRAFT, "serve", *map(str, (*model, *arguments))]
        self.folder = folder
        self.environment = {**os.environ, **(environment or {})}
        self.port = 0

    def start(self):
        """On a free port, and after a restart on the same one."""
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
        self.greeting = self.process.stdout.readline() + self.process.stdout.readline()
        port = re.search(r"http://.*:(\d+)$", self.greeting)
        assert port, self.log()
        self.port = int(port[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def post(self, path, **body):
        answer = self.http.post(path, json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def translate(self, text, **options):
        return self.post("/translate", text=text, **options)["translation"]

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self._log.close()


def serve_empty(store, port):
    """What `redraft serve` does with an empty model, for a forked process."""
    from redraft.cli.serve import run_server
    from redraft.engine import Model

    run_server([Model.empty("en", "de")], store, port=port)
