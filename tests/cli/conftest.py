import io
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from redraft.cli.main import main


class Terminal:
    """Runs `redraft` from its entry point, in a folder of its own."""

    def __init__(self, monkeypatch, capsys):
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def run(self, command, stdin=b""):
        """What it printed, as `out` and `err`."""
        assert self._exit(command, stdin) == 0
        return self._capsys.readouterr()

    def fail(self, command, stdin=b""):
        """Its error, which must be one line."""
        message = self._exit(command, stdin)
        assert message.startswith("redraft: ")
        assert "\n" not in message
        return message

    def write(self, name, rows):
        Path(name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")

    def _exit(self, command, stdin):
        self._monkeypatch.setattr(sys, "argv", ["redraft", *shlex.split(command)])
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code


@pytest.fixture
def terminal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Terminal(monkeypatch, capsys)


@pytest.fixture
def toy(terminal, model_folder):
    """A copy of the toy model, at `toy` in the terminal's folder."""
    return shutil.copytree(model_folder, Path("toy"))
