import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from redraft.cli.main import app
from redraft.neural import adapted_folder, open_drafter
from redraft.store.records import Context, PostEdit
from redraft.store.store import Store
from redraft.text.errors import InputError
from tests.neural.toy import GENERAL, LEGAL, sentences, unseen


@pytest.fixture
def adapt(marian, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    common = ["--source", "en", "--target", "de", "--neural", marian.name, "--workspace", "law"]
    common += ["--learning-rate", "0.01", "--weight", "0.8"]
    return lambda *more: CliRunner().invoke(app, ["adapt", *common, *more], catch_exceptions=False)


def write(path, pairs):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), "utf-8")
    return str(path)


def test_only_the_workspaces_own_postedits_are_learned(adapt, marian, tmp_path):
    store, law = Store(tmp_path / "redraft.db"), Context(workspace="law")
    for n, (source, target) in enumerate(sentences(LEGAL, 120)):
        postedits = [
            PostEdit(f"a{n}", "en", "de", source, target, law),
            PostEdit(f"b{n}", "en", "fr", source, "Non.", law),
            PostEdit(f"c{n}", "en", "de", source, "Nein."),
        ]
        store.put_postedits([(postedit, {}) for postedit in postedits])
    store.close()
    drafter = open_drafter(marian.name, "en", "de", adapted_folder("redraft.db"))

    output = adapt("--general", write(tmp_path / "general.tsv", unseen(GENERAL))).output
    assert "108 sentences; 12 segments are held out" in output
    assert "now serves law" in output
    assert drafter.draft("He sees files.", "law") == "Er sieht Akten."
    assert adapt("--rollback").output == "Deleted version 1.\n"
    assert drafter.draft("He sees files.", "law") == "Er sieht Dateien."


def test_a_file_needs_no_store_and_a_model_gives_general_text(adapt, model_folder, tmp_path):
    file = write(tmp_path / "law.tsv", sentences(LEGAL, 120))
    result = adapt(file, f"--model={model_folder}", "--epochs=1")
    *_, scores, verdict, _ = result.stdout.splitlines()
    assert result.stderr.splitlines()[-1] == "step 7 of 7"
    assert len(scores.removeprefix("epoch 1").split()) == 5
    assert "now serves law" in verdict
    assert not (tmp_path / "redraft.db").exists()


def test_too_few_pairs_leave_nothing_behind(adapt, tmp_path):
    with pytest.raises(InputError, match="too few"):
        adapt(write(tmp_path / "law.tsv", sentences(LEGAL, 3)))
    assert [path.name for path in tmp_path.iterdir()] == ["law.tsv"]


def test_an_interrupted_run_is_resumed(adapt, tmp_path, monkeypatch):
    def interrupt_second_epoch(report, step, steps):
        if step > steps / 3:
            raise KeyboardInterrupt

    file = write(tmp_path / "law.tsv", sentences(LEGAL, 120))
    with monkeypatch.context() as patch:
        patch.setattr("redraft.cli.adapt._Report.stepped", interrupt_second_epoch)
        stopped = adapt(file)
    assert stopped.exit_code == 130
    assert "The same command resumes" in stopped.output
    assert "Resuming" in adapt(file).output


@pytest.mark.parametrize("option", ["--weight=0", "--weight=nan", "--learning-rate=-1"])
def test_senseless_options_are_refused(adapt, option):
    with pytest.raises(InputError, match=option.partition("=")[0]):
        adapt(option)


def test_where_adapted_models_are_kept(monkeypatch):
    monkeypatch.setenv("REDRAFT_ADAPTED", "")
    assert adapted_folder("data/a.db") == Path("data/a.db.adapted")
    assert adapted_folder("postgresql://host/name") == Path("redraft.adapted")
    monkeypatch.setenv("REDRAFT_ADAPTED", "elsewhere")
    assert adapted_folder("data/a.db") == Path("elsewhere")


def test_the_core_does_not_import_torch():
    check = "import sys, redraft.cli.main, redraft.engine; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_papers_experiment(t5, tmp_path):
    from benchmarks.continued_training import main

    write(tmp_path / "ted.test.tsv", unseen(LEGAL))
    write(tmp_path / "news.test.tsv", unseen(GENERAL))
    with gzip.open(tmp_path / "train.ted.tsv.gz", "wt", encoding="utf-8") as file:
        file.writelines(f"{source}\t{target}\n" for source, target in sentences(LEGAL, 160))
    main(tmp_path, tmp_path, t5.name, learning_rate=0.01, epochs=3)

    baseline, *_, continued, ensemble = json.loads((tmp_path / "scores.json").read_text())
    assert baseline["in domain"]["margin"] == 0
    assert continued["in domain"]["change"] > continued["in domain"]["margin"] > 0
    assert continued["out of domain"]["bleu"] < ensemble["out of domain"]["bleu"]
    assert (tmp_path / "curves.png").stat().st_size
