import os
import random
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.server.process import REDRAFT


def aligners_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(folder) and (
                process / "exe"
            ).resolve().name == "eflomal":
                found.append(process)
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="needs /proc")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_training_that_is_stopped_while_it_aligns_leaves_nothing(tmp_path, stop):
    words = random.Random(0)
    lines = (
        " ".join("".join(words.choices("abcdefgh", k=3)) for _ in range(60)) for _ in range(200)
    )
    (corpus := tmp_path / "a.tsv").write_text("".join(f"{line}\t{line}x\n" for line in lines))
    (scratch := tmp_path / "scratch").mkdir()
    options = ["--source", "en", "--target", "de", "--alignment-effort", "100"]
    command = [REDRAFT, "train", corpus, "--out", scratch / "model", *options]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as training:
        try:
            wait_until(lambda: aligners_in(scratch))
            time.sleep(0.1)
        finally:
            training.send_signal(stop)
    wait_until(lambda: not aligners_in(scratch) and not list(scratch.iterdir()))
