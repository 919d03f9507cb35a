import logging
from unittest import mock

import pytest
from fastapi.testclient import TestClient

from redraft.server.logs import Discreet


def test_a_traceback_says_where_and_not_with_what():
    segment = "confidential"
    try:
        try:
            {}[segment]
        except KeyError as error:
            raise ValueError(segment) from error
    except ValueError as error:
        record = logging.makeLogRecord({"exc_info": (ValueError, error, error.__traceback__)})
    logged = Discreet().format(record)
    assert "test_logs.py" in logged
    assert logged.endswith("ValueError")
    assert segment not in logged


@pytest.mark.parametrize("error", [KeyError("confidential"), OSError("confidential")])
def test_an_unforeseen_error_is_answered_and_passed_on_to_the_log(client, store, error):
    with mock.patch.object(store, "latest", side_effect=error):
        quiet = TestClient(client.app, "http://localhost", raise_server_exceptions=False)
        answer = quiet.get("/health")
        assert (answer.status_code, "confidential" in answer.json()["detail"]) == (500, False)
        with pytest.raises(type(error)):
            client.get("/health")
