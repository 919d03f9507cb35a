from contextlib import closing

import pytest

from redraft.store.store import Store


@pytest.fixture
def store(location):
    with closing(Store(location)) as store:
        yield store
