import itertools
from contextlib import closing

import pytest

from redraft.store.store import Store
from tests.editor.browser import Tab, chromium, find_chromium, new_profile
from tests.editor.team import Team
from tests.editor.workspace import Workspace
from tests.server.process import Server

_names = (f"client-{number}" for number in itertools.count())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One process with an empty model serves most tests, each in a workspace of its own."""
    unpruned = {"REDRAFT_BEAM": "1000"}  # Whatever the weights, each taught word is an alternative.
    with Server(tmp_path_factory.mktemp("editor"), environment=unpruned) as server:
        yield server


@pytest.fixture
def workspace(server):
    return Workspace(server.http, next(_names))


@pytest.fixture
def team():
    with closing(Store()) as store:
        yield Team(store)


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive these tests.
def browser():
    if not find_chromium():
        pytest.skip("needs Chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a tab on a server, in a new profile or `beside` another. No tab may log an error."""
    faults, profiles = [], []

    def visit(server=None, *, beside=None, **preferences):
        if not beside:
            profiles.append(new_profile(browser, server.url, preferences))
        return Tab((beside.page.context if beside else profiles[-1]).new_page(), faults)

    yield visit
    for profile in profiles:
        profile.close()
    assert not faults


@pytest.fixture
def tab(visit, server, workspace):
    return visit(server, workspace=workspace.name, translator="Translator A")
