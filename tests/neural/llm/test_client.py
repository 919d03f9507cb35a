"""The LLM's server may be slow, away, or not what the operator meant."""

import json
import logging
import socket
import time

import pytest
from pydantic import ValidationError

from redraft.neural.llm.client import LLM
from redraft.neural.llm.reply import LLMError, RejectedError
from redraft.neural.llm.settings import LLMSettings
from redraft.text.pacing import paced_by
from tests.neural.llm.mock import DROP, HANG, MockLLM, Raw, completion


def ask(llm, seconds=30):
    return llm.reply([{"role": "user", "content": "Hello"}], 10, time.monotonic() + seconds).text


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("http://localhost:8080", "http://localhost:8080/v1"),
        (" http://localhost:11434/v1/", "http://localhost:11434/v1"),
        ("https://llm.example/api/v1/chat/completions", "https://llm.example/api/v1"),
    ],
)
def test_a_url_may_be_given_as_each_server_prints_it(given, base):
    assert LLMSettings(url=given, model="m").url == base


@pytest.mark.parametrize("url", ["localhost:8080", "", "http://h:port", "http://me:secret@h/v1"])
def test_any_other_url_is_refused(url):
    with pytest.raises(ValidationError):
        LLMSettings(url=url, model="m")


@pytest.mark.parametrize(
    ("answer", "said", "requests"),
    [
        (Raw(401), "refused the key", 1),
        (Raw(404), "no such model", 1),
        (Raw(429), "too busy", 3),
        (Raw(500), r"failed \(500\)", 3),
        (Raw(503), "still loading", 3),
        (Raw(200, b"<html>", {"content-type": "text/html"}), "other than a chat completion", 1),
        (Raw(200, b'{"choices": ['), "other than a chat completion", 1),
        (Raw(200, b'{"choices": []}'), "other than a chat completion", 1),
    ],
)
def test_only_what_may_pass_is_tried_again(mock, answer, said, requests, caplog):
    mock.answers = [answer]
    with pytest.raises(LLMError, match=said) as raised:
        ask(mock.client())
    assert len(mock.requests) == requests
    assert "secret" not in str(raised.value) + caplog.text


@pytest.mark.parametrize("fault", [Raw(503), DROP])
def test_a_passing_fault_goes_unnoticed(mock, fault):
    mock.answers = [fault, "Hallo"]
    assert ask(mock.client()) == "Hallo"


def test_a_long_retry_after_ends_at_the_deadline(mock):
    mock.answers = [Raw(429, headers={"retry-after": "50"})]
    with pytest.raises(LLMError, match="took over"):
        ask(mock.client(), seconds=0.3)


def test_a_draft_that_is_no_longer_wanted_is_dropped_and_is_no_outage(mock, monkeypatch):
    llm, abandoned = mock.client(), []
    ask(llm)
    mock.answers = [HANG, HANG, "Hallo"]
    abandon = llm._abandon
    monkeypatch.setattr(llm, "_abandon", lambda it: abandoned.append(it) or abandon(it))

    def leave_once_asked():
        if len(mock.requests) > 1 + len(abandoned):
            raise InterruptedError

    for _ in range(2):
        with paced_by(lambda: None, leave_once_asked), pytest.raises(InterruptedError):
            ask(llm)
    assert [request.cancelled() for request in abandoned] == [True, True]
    assert ask(llm) == "Hallo"


def test_a_server_that_is_not_there():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        llm = LLM(LLMSettings(url=f"http://127.0.0.1:{reserved.getsockname()[1]}", model="m"))
        with pytest.raises(LLMError, match="cannot be reached"):
            ask(llm)


def test_after_two_timeouts_it_is_left_alone_for_a_while(mock, caplog):
    llm = mock.client()
    ask(llm)
    mock.answers = [HANG]
    for _ in range(5):
        with pytest.raises(LLMError, match="took over"):
            ask(llm, seconds=0.3)
    assert len(mock.requests) == 1 + 2
    mock.answers = ["Hallo"]
    time.sleep(llm._resting_until - time.monotonic())
    with caplog.at_level(logging.INFO):
        assert ask(llm) == "Hallo"
    assert [record.levelname for record in caplog.records if "LLM" in record.message] == [
        "WARNING",
        "INFO",
    ]


def test_a_prompt_that_is_too_long_is_no_outage(mock):
    mock.answers, llm = [Raw(400)], mock.client()
    for _ in range(4):
        with pytest.raises(RejectedError):
            ask(llm)
    assert len(mock.requests) == 4


@pytest.mark.parametrize(
    "thought", [completion("<think>So", "length"), completion(None, "length", reasoning="So")]
)
def test_a_model_that_reasons_gets_room_for_it_from_then_on(mock, thought):
    mock.answers, llm = [thought, "Hallo"], mock.client()
    assert [ask(llm), ask(llm)] == ["Hallo", "Hallo"]
    assert [body["max_tokens"] > 1000 for body in mock.requests] == [False, True, True]


def test_nothing_goes_anywhere_but_to_the_url(mock, monkeypatch):
    with MockLLM("Hallo") as other:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, other.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.setenv(name, "")
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "theirs")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: theirs\nAuthorization: theirs")
        ask(mock.client())
        ask(mock.client(key="ours"))
        mock.answers = [Raw(307, headers={"location": f"{other.url}/v1/chat/completions"})]
        with pytest.raises(LLMError, match="307"):
            ask(mock.client())
    assert not other.requests
    assert "theirs" not in str(mock.headers)
    assert [sent.get("authorization") for sent in mock.headers] == [None, "Bearer ours", None]
    assert mock.headers[0]["path"] == "/v1/chat/completions"


CHAT = [{"role": "system", "content": "Task"}, {"role": "user", "content": "Hello"}]


def refusal(message):
    return Raw(400, json.dumps({"error": {"message": f"{message}: secret"}}).encode())


def parts(request):
    """Those of a request that a server may refuse."""
    fields = request.keys() & {"reasoning_effort", "chat_template_kwargs"}
    return fields | {message["role"] for message in request["messages"]} - {"user"}


def test_reasoning_is_switched_off_in_each_server_s_way(mock):
    ask(mock.client())
    assert mock.requests[0]["reasoning_effort"] == "none"
    assert mock.requests[0]["chat_template_kwargs"] == {"enable_thinking": False}


@pytest.mark.parametrize(
    ("refusals", "left"),
    [
        (["chat_template is not supported for Mistral tokenizers"], {"reasoning_effort", "system"}),
        (["System role not supported"], {"reasoning_effort", "chat_template_kwargs"}),
        (["invalid reasoning value", "System role not supported"], {"chat_template_kwargs"}),
        (["no", "no", "no"], set()),
    ],
)
def test_what_a_server_refuses_is_left_out_from_then_on(mock, refusals, left, caplog):
    mock.answers, llm = [*map(refusal, refusals), "Hallo"], mock.client()
    for _ in range(2):
        assert llm.reply(CHAT, 10, time.monotonic() + 30).text == "Hallo"
    assert list(map(parts, mock.requests[len(refusals) :])) == [left, left]
    assert all("Task" in prompt and "Hello" in prompt for prompt in mock.prompts)
    assert (caplog.text.count("refused a request (400)"), caplog.text.count("without")) == (1, 1)
    assert "secret" not in caplog.text


def test_nothing_is_given_up_for_a_prompt_that_is_too_long(mock):
    mock.answers, llm = [refusal("over the maximum context length"), "Hallo"], mock.client()
    with pytest.raises(RejectedError):
        llm.reply(CHAT, 10, time.monotonic() + 30)
    llm.reply(CHAT, 10, time.monotonic() + 30)
    assert mock.requests[0] == mock.requests[1]
