import pytest

from tests.neural.llm.mock import MockLLM


@pytest.fixture(scope="module", autouse=True)
def _sandbox():
    """Unlike their neighbours, these tests need no torch, and fetch real models."""


@pytest.fixture
def mock():
    with MockLLM("Schließe die Tür.") as server:
        yield server
