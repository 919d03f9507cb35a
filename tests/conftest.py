import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from redraft.engine import Engine, Model
from tests.store.blank import skip_migrations_in_memory
from tests.toy import train_toy

pytest_plugins = ["tests.store.postgres"]

# Only the tests that ask for the encoders get them, so that no server under test fetches one.
os.environ.update(REDRAFT_ALIGNER="none", REDRAFT_JUDGE="none")
# The toy corpus has nearly every sentence that its words can make, so nothing would be searched.
os.environ.update(REDRAFT_CORPUS_MATCHES="false")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _blank_stores():
    with pytest.MonkeyPatch.context() as patch:
        skip_migrations_in_memory(patch)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and oracles beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the data in ../shared")
    return folder


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory):
    """A model of the toy bitext. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("models") / "en-de"
    train_toy(folder)
    return folder


@pytest.fixture(scope="session")
def model(model_folder):
    return Model.load(model_folder)


@pytest.fixture
def engine(model):
    return Engine(model)


@pytest.fixture(params=["empty", "trained"])
def any_engine(request, model):
    return Engine(model if request.param == "trained" else Model.empty("en", "de"))


def pytest_configure():
    gc.set_threshold(50_000, 20)  # By default, collections take a tenth of the time.


def pytest_itemcollected(item):
    """Under xdist a group stays on one worker, so that its costly fixtures are made only once."""
    is_neural = item.path.parent.name == "neural"  # These train toy models.
    group = "neural" if is_neural else "browser" if "profiles" in item.fixturenames else item.path
    item.add_marker(pytest.mark.xdist_group(str(group)))


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests stay to the end, so no collection need walk them.


def pytest_sessionfinish(session):
    """CI installs everything that the tests need, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    is_worker = hasattr(session.config, "workerinput")
    if os.environ.get("REDRAFT_TESTS_MUST_RUN") and not is_worker and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
