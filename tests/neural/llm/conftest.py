import pytest

from tests.neural.llm.mock import MockLLM


@pytest.fixture
def mock():
    with MockLLM("Schließe die Tür.") as server:
        yield server
