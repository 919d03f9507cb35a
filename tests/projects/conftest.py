from contextlib import closing

import pytest

from redraft.store.store import Store
from tests.projects.office import Office


@pytest.fixture
def office():
    with closing(Store()) as store:
        yield Office(store)
