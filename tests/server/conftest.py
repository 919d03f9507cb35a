from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from redraft.server.app import create_app
from redraft.server.settings import ServerSettings
from redraft.store.keys import Keys, Rights
from redraft.store.store import Store
from tests.server.process import Server


@pytest.fixture
def store():
    store = Store()
    yield store
    store.close()


@pytest.fixture
def connect(store):
    """Makes a client of an app in this process, with an empty model for each language pair."""
    from redraft.engine import Engine, Model

    def connect(pairs=(("en", "de"),), address="127.0.0.1", **settings):
        engines = [Engine(Model.empty(*pair), store) for pair in pairs]
        app = create_app(engines, ServerSettings(**settings))
        return TestClient(app, base_url="http://localhost", client=(address, 50000))

    return connect


@pytest.fixture
def client(connect):
    with connect() as client:
        yield client


@pytest.fixture
def key(store):
    """Makes a key, as the headers that carry it."""

    def key(workspace, rights="postedit"):
        secret = Keys(store.database).create(workspace, Rights(rights))
        return {"Authorization": f"Bearer {secret}"}

    return key


@pytest.fixture
def serve(tmp_path):
    """Starts `redraft serve` as a process, and ends it after the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            Server(tmp_path, *arguments, **options)
        )
