import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from redraft.cli.main import app
from redraft.text.errors import InputError

EMPTY = "--source en --target de"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in a folder whose store has learned one pair."""

    def run(command, input=None):
        result = CliRunner().invoke(app, command, input, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout_bytes.decode()

    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("Open %s,%s öffnen\nClose,\n", "utf-8")
    assert run(f"import a.csv {EMPTY} --store a.db").splitlines()[:2] == [
        "Learned 1 post-edit in workspace default.",
        "Skipped 1: empty side.",
    ]
    return run


def test_a_backup_moves_a_store(run):
    run("export --store a.db --out a.jsonl")
    report = json.loads(run(f"import a.jsonl {EMPTY} --store b.db --json"))
    assert (report["learned"], report["skipped"]) == (1, 0)
    assert run("export --store b.db --format tmx") == run("export --store a.db --format tmx")


def test_standard_input_is_translated_line_for_line(run):
    output = run(f"translate {EMPTY} --store a.db", "\ufeffOpen %s\r\n\n  \rOpen %s".encode())
    assert output == "%s öffnen\r\n\n  \r%s öffnen\n"


def test_a_catalogue_is_filled_in_place(run, tmp_path):
    (path := tmp_path / "a.po").write_text('msgid "Open %s"\nmsgstr ""\n\nmsgid "a"\nmsgstr "b"\n')
    run(f"translate a.po --out a.po {EMPTY} --store a.db")
    filled = '#, fuzzy\nmsgid "Open %s"\nmsgstr "%s öffnen"\n\nmsgid "a"\nmsgstr "b"\n'
    assert path.read_text("utf-8").endswith(filled)


def test_a_failure_leaves_the_output_file_as_it_was(run, tmp_path):
    (path := tmp_path / "out.txt").write_text("before")
    with pytest.raises(InputError, match="standard input, line 2: this is not UTF-8"):
        run(f"translate --out out.txt {EMPTY}", b"Open\ngro\xdf\n")
    with pytest.raises(InputError, match=r"end --out in \.tmx"):
        run("export --store a.db --out out.txt")
    assert path.read_text() == "before"
    assert not list(tmp_path.glob(".*"))


def test_importing_a_memory_loads_no_parser_of_documents(tmp_path):
    (memory := tmp_path / "memory.csv").write_text("en,de\nThe valve.,Das Ventil.\n")
    script = f"""
import sys
from redraft.cli.main import app
options = ["--source=en", "--target=de", "--store", {str(tmp_path / "store.db")!r}]
app(["import", {str(memory)!r}, *options], standalone_mode=False)
print(sorted({{"markdown_it", "yaml", "fluent", "simplemma"}} & sys.modules.keys()))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.startswith("Learned 1 post-edit")
    assert ran.stdout.splitlines()[-1] == "[]"
