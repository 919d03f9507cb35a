import itertools
from contextlib import closing

import pytest

from redraft.store.store import Store
from tests.editor.browser import Tab, chromium, find_chromium
from tests.editor.profiles import Profiles
from tests.editor.team import Team
from tests.editor.workspace import Workspace
from tests.server.process import Server

_names = (f"client-{number}" for number in itertools.count())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One process with an empty model serves most tests, each in a workspace of its own."""
    unpruned = {"REDRAFT_BEAM": "1000"}  # Whatever the weights, each taught word is an alternative.
    with Server(
        tmp_path_factory.mktemp("editor"), "--neural", "none", environment=unpruned
    ) as server:
        yield server


@pytest.fixture
def workspace(server):
    return Workspace(server.http, next(_names))


@pytest.fixture
def team():
    with closing(Store()) as store:
        yield Team(store)


@pytest.fixture(scope="package")  # Playwright's event loop must not outlive these tests.
def profiles():
    if not find_chromium():
        pytest.skip("needs Chromium on the PATH")
    with chromium() as browser:
        yield Profiles(browser)


@pytest.fixture
def visit(profiles):
    """Opens a tab on a server, in an empty profile or `beside` another. No tab may log an error."""
    tabs, lent = [], []

    def visit(server=None, *, beside=None, **preferences):
        if beside:
            tabs.append(Tab(beside.page.context.new_page(), []))
        else:
            tabs.append(profiles.lend(server, preferences))
            lent.append((server, tabs[-1]))
        return tabs[-1]

    yield visit
    faults = [fault for tab in tabs for fault in tab.faults]
    for server, tab in lent:
        profiles.take_back(server, tab)
    assert not faults


@pytest.fixture
def tab(visit, server, workspace):
    return visit(server, workspace=workspace.name, translator="Translator A")
