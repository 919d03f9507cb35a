import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sacrebleu import BLEU
from typer.testing import CliRunner

from redraft.cli.main import app
from redraft.engine import Engine, Model
from redraft.neural import adapted_folder, open_drafter
from redraft.neural.guidance.rewards import DEFAULT_REWARDS
from redraft.store.records import Context, PostEdit
from redraft.store.store import Store
from redraft.text.errors import InputError
from tests.neural.toy import GENERAL, LEGAL, draft, sentences, unseen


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
    assert draft(drafter, "He sees files.", "law") == "Er sieht Akten."
    assert adapt("--rollback").output == "Deleted version 1.\n"
    assert draft(drafter, "He sees files.", "law") == "Er sieht Dateien."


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


def test_converting_and_serving_import_neither_torch_nor_transformers(marian, tmp_path):
    check = f"""
import sys, redraft.cli.main
from redraft.engine import Engine, Model
from redraft.neural import open_drafter
engine = Engine(Model.empty("en", "de"), drafter=open_drafter({marian.name!r}, "en", "de"))
assert engine.translate("He sees files.").text == "Er sieht Dateien."
assert not {{"torch", "transformers"}} & sys.modules.keys()
"""
    environment = os.environ | {"HF_ASSETS_CACHE": str(tmp_path)}
    assert subprocess.run([sys.executable, "-c", check], env=environment).returncode == 0


def test_a_version_from_before_the_present_runtime_is_converted_at_its_first_use(
    adapt, marian, tmp_path
):
    adapt(write(tmp_path / "law.tsv", sentences(LEGAL, 120)))
    [converted] = tmp_path.rglob("native-*")
    shutil.rmtree(converted)
    drafter = open_drafter(marian.name, "en", "de", adapted_folder("redraft.db"))
    assert draft(drafter, "He sees files.", "law") == "Er sieht Akten."
    adapt("--rollback")
    assert not list(tmp_path.rglob("weights.bin"))


def test_simulate_scores_what_an_engine_with_the_same_model_writes(marian, tmp_path):
    pairs = sentences(LEGAL, 25)
    engine = Engine(Model.empty("en", "de"), drafter=open_drafter(marian.name, "en", "de"))
    shown = []
    for source, target in pairs:
        shown.append(engine.translate(source).text)
        engine.learn(source, target, mt=shown[-1])
    expected = BLEU().corpus_score(shown, [[target for _, target in pairs]]).score

    arguments = ["--source=en", "--target=de", f"--neural={marian.name}"]
    result = CliRunner().invoke(app, ["simulate", *arguments, write(tmp_path / "a.tsv", pairs)])
    _, static, online, *_ = result.stdout.splitlines()[1].split()
    assert float(static) < float(online) == round(expected, 2)


def test_tuning_the_guidance_and_the_grammar_leave_each_other_alone(marian, model_folder, tmp_path):
    folder = shutil.copytree(model_folder, tmp_path / "model")
    stream = write(tmp_path / "dev.tsv", sentences(LEGAL, 12))

    def tune(*options):
        arguments = ["tune", f"--model={folder}", "--passes=1", stream, *options]
        CliRunner().invoke(app, arguments, catch_exceptions=False)
        return json.loads((folder / "weights.json").read_text())

    rewards = tune(f"--neural={marian.name}")
    assert all(name.startswith("Guidance.") for name in rewards)
    assert rewards != json.loads(DEFAULT_REWARDS.read_text())
    both = tune()
    assert rewards.items() < both.items()
    assert tune(f"--neural={marian.name}")["Glue"] == both["Glue"]


@pytest.mark.slow
def test_the_papers_experiment(t5, tmp_path):
    from benchmarks.continued_training import main

    write(tmp_path / "ted.test.tsv", unseen(LEGAL))
    write(tmp_path / "news.test.tsv", unseen(GENERAL))
    with gzip.open(tmp_path / "train.ted.tsv.gz", "wt", encoding="utf-8") as file:
        file.writelines(f"{source}\t{target}\n" for source, target in sentences(LEGAL, 160))
    main(tmp_path, tmp_path, t5.name, domain="ted", learning_rate=0.01, epochs=3)

    baseline, *_, continued, ensemble = json.loads((tmp_path / "scores.json").read_text())
    assert baseline["in domain"]["margin"] == 0
    assert continued["in domain"]["change"] > continued["in domain"]["margin"] > 0
    assert continued["out of domain"]["bleu"] < ensemble["out of domain"]["bleu"]
    assert (tmp_path / "curves.png").stat().st_size
