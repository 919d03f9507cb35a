import json
import re
from pathlib import Path

import pytest

from redraft.engine import Model
from tests.engine.editing import client_pairs

TUNE = "tune --model toy --passes 1"


@pytest.fixture(autouse=True)
def dev(terminal, toy):
    terminal.write("dev.tsv", [("doc", *pair) for pair in client_pairs(5, seed=1)])


def scores(printed):
    return [float(score) for score in re.findall(r"\d+\.\d\d", printed.out)]


def test_the_weights_are_written_used_and_the_same_on_a_second_run(terminal, toy):
    untuned = Model.load(toy)
    before, after = scores(terminal.run(f"{TUNE} dev.tsv"))
    written = (toy / "weights.json").read_bytes()

    assert after >= before
    assert Model.load(toy).weights == untuned.weights | json.loads(written)
    assert Model.load(toy).id == untuned.id
    (toy / "weights.json").write_text('{"PassThrough": 50}')
    assert scores(terminal.run(f"{TUNE} --dev dev.tsv")) == [before, after]
    assert (toy / "weights.json").read_bytes() == written


def test_a_cost_is_shown_above_zero_and_does_not_rise(terminal):
    printed = terminal.run(f"{TUNE} dev.tsv --objective ter --optimizer mert --limit 3")
    before, after = scores(printed)
    assert printed.out.startswith("TER")
    assert "-" not in printed.out.splitlines()[0]
    assert after <= before


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("", "give at least one dev stream"),
        ("missing.tsv", "missing.tsv"),
        ("dev.tsv --model nowhere", "nowhere: no such model folder"),
        ("dev.tsv --objective meteor", "unknown objective 'meteor'"),
        ("dev.tsv --objective dev.tsv", "dev.tsv"),
        ("dev.tsv nul.tsv", "nul.tsv, line 2: the target holds U+0000"),
        ("dots.tsv", "no sentence to tune on"),
    ],
)
def test_bad_input_gets_one_line_and_writes_no_weights(terminal, arguments, said):
    terminal.write("nul.tsv", [("d", "door", "Tür"), ("d", "file", "Da\0tei")])
    terminal.write("dots.tsv", [("d", "...", "…")])
    assert said in terminal.fail(f"{TUNE} {arguments}")
    assert not Path("toy/weights.json").exists()
