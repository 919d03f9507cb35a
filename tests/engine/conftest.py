import pytest

from redraft.engine import Engine, Model


@pytest.fixture
def engine(model):
    return Engine(model)


@pytest.fixture(params=["empty", "trained"])
def any_engine(request, model):
    return Engine(model if request.param == "trained" else Model.empty("en", "de"))
