"""A server's process is stopped in the middle of its work."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.process import REDRAFT

pytestmark = pytest.mark.slow


def test_sigterm_refuses_a_long_file_and_a_restore_takes_back_what_a_crash_left(serve, tmp_path):
    def redraft(*arguments):
        return subprocess.run([REDRAFT, *arguments], cwd=tmp_path, capture_output=True, text=True)

    server = serve(environment={"REDRAFT_SHUTDOWN_SECONDS": "2"})
    server.post("/postedit", source="door", target="Tür")
    assert redraft("backup", "--out", "saved").returncode == 0
    server.post("/postedit", source="door", target="Tor")
    server.kill()
    assert "Restored 1 post-edits" in redraft("restore", "saved").stdout
    assert server.start().translate("door") == "Tür"

    text = "".join(f"the door number {n} is open\n" for n in range(100_000)).encode()
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(server.http.post, "/translate/file", files={"file": ("a.txt", text)})
        while not (sent.done() or server.http.get("/jobs").json()["total"]):
            time.sleep(0.05)
        server.process.terminate()
        assert sent.result().status_code == 503
        assert "shutting down" in sent.result().json()["detail"]
    assert server.process.wait(60) == 0
