"""The command and its process."""

import os
import signal
import socket
import subprocess

import pytest

from tests.server.process import EMPTY_MODEL, REDRAFT


@pytest.fixture
def redraft(tmp_path):
    def run(*arguments, **variables):
        options = {"cwd": tmp_path, "env": os.environ | variables, "timeout": 120}
        return subprocess.run([REDRAFT, *arguments], capture_output=True, text=True, **options)

    return run


@pytest.mark.slow
def test_a_retrained_model_takes_over_the_default_store(serve, tmp_path, model_folder):
    first = serve()
    assert f"Post-edits are kept in {tmp_path / 'redraft.db'}" in first.greeting
    first.post("/postedit", source="gizmo", target="Dingsbums")
    first.post("/glossary", source="widget", target="Steuerelement")
    first.kill()
    translation = serve(model=["--model", model_folder]).translate("the gizmo and the widget")
    assert "Dingsbums" in translation
    assert "Steuerelement" in translation


def test_sigterm_lets_a_request_finish_and_the_log_holds_no_text(serve, tmp_path):
    server = serve("--access-log")
    server.http.get("/MTRestService/TranslateJson?input=confidential")
    server.http.post("/translate", json={"txet": "confidential"})
    body = b'{"source": "confidential", "target": "vertraulich"}'
    head = b"POST /postedit HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body))
        assert connection.recv(1000).startswith(b"HTTP/1.1 100")
        server.process.send_signal(signal.SIGTERM)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.5)
        connection.sendall(body)
        assert connection.recv(1000).startswith(b"HTTP/1.1 200")
    assert server.process.wait(60) == 0
    assert "POST /postedit 200" in server.log()
    assert "confidential" not in server.log()
    assert [file.name for file in tmp_path.iterdir()] == ["redraft.db"]  # The store was closed.


@pytest.mark.slow
def test_what_stops_a_start_is_said_in_one_line(redraft, model_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for said, result in {
            "--allow-anyone": redraft("serve", *EMPTY_MODEL, "--host", "0.0.0.0", "--port", port),
            "try another --port": redraft("serve", *EMPTY_MODEL, "--port", port),
            "REDRAFT_MAX_REQUESTS": redraft("serve", *EMPTY_MODEL, REDRAFT_MAX_REQUESTS="many"),
            "two models translate": redraft("serve", "--model", model_folder, model_folder),
        }.items():
            assert result.returncode == 1
            [line] = result.stderr.splitlines()
            assert said in line


@pytest.mark.slow
def test_keys_are_created_listed_and_revoked_while_it_runs(redraft, serve):
    server = serve()
    [secret] = redraft("keys", "create", "--workspace", "acme").stdout.splitlines()
    assert server.http.get("/postedits").status_code == 401
    server.http.headers["Authorization"] = f"Bearer {secret}"
    server.post("/postedit", source="a", target="b", workspace="acme")
    id, workspace, rights, *_ = redraft("keys", "list").stdout.splitlines()[1].split("\t")
    assert (secret.startswith(id), workspace, rights) == (True, "acme", "postedit")
    assert redraft("keys", "revoke", id).returncode == 0
    assert server.http.get("/postedits").status_code == 401
