"""A PostgreSQL server of the tests' own, and a store's location on either database."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgreSQL:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        # It refuses to run as root.
        self._as_owner = {"cwd": folder, "user": "nobody" if os.geteuid() == 0 else None}
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        options = "--auth=trust --username=redraft --encoding=UTF8 --locale=C.UTF-8 --no-sync"
        command = [programs / "initdb", folder / "data", *options.split()]
        subprocess.run(command, check=True, capture_output=True, **self._as_owner)

    def url(self, database):
        return f"postgresql://redraft@127.0.0.1:{self.port}/{database}"

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self._process = subprocess.Popen(
            [self.programs / "postgres", *options], stderr=subprocess.DEVNULL, **self._as_owner
        )
        ready = [self.programs / "pg_isready", "--quiet", "--dbname", self.url("postgres")]
        while subprocess.run(ready).returncode:
            assert self._process.poll() is None, "PostgreSQL did not start"
            time.sleep(0.1)

    def crash(self):
        """Stop without a checkpoint, so that the next start must recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_location(self):
        """In a schema of its own, which is much cheaper than a database."""
        name = f"store_{uuid.uuid4().hex}"
        self.execute(f"CREATE SCHEMA {name}")
        return self.url(f"postgres?options=-csearch_path%3D{name}")


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg", reason="needs the postgres extra")
    initdb = shutil.which("initdb") or max(
        Path("/usr/lib").glob("postgresql/*/bin/initdb"), default=""
    )
    if not initdb:
        pytest.skip("needs PostgreSQL's server programs")
    with tempfile.TemporaryDirectory() as folder:
        server = PostgreSQL(Path(initdb).resolve().parent, Path(folder))
        server.start()
        yield server
        server.crash()


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """Where to make a new store."""
    if request.param == "sqlite":
        return str(tmp_path / "store.db")
    return request.getfixturevalue("postgres").new_location()
