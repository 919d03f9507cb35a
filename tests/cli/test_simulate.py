import re
from pathlib import Path

import pytest
import sacrebleu

from redraft.engine import Context, Settings
from redraft.engine.offline.simulation import Row, simulate
from tests.engine.editing import client_pairs

PAIRS = client_pairs(12, seed=3)
EMPTY = "--source en --target de"


@pytest.fixture(autouse=True)
def stream(terminal):
    terminal.write("stream.tsv", [(f"doc{n // 6}", *pair) for n, pair in enumerate(PAIRS)])


def table(printed):
    """Static, online and their difference, by metric."""
    rows = re.findall(r"^(\S.*?)((?: +[-+]?\d+\.\d\d){3})", printed.out, re.MULTILINE)
    return {name: [float(score) for score in scores.split()] for name, scores in rows}


def test_prints_sacrebleus_scores_static_beside_online_and_the_shares_of_rules(
    terminal, toy, model
):
    rows = [Row(*pair, Context(document=f"doc{n // 6}")) for n, pair in enumerate(PAIRS[:10])]
    runs = [simulate(model, rows, Settings(), learn=learn) for learn in (False, True)]

    printed = terminal.run("simulate --model toy stream.tsv --limit 10")

    assert printed.out.startswith("10 segments")
    metrics = {"BLEU": sacrebleu.BLEU(), "chrF": sacrebleu.CHRF(), "TER": sacrebleu.TER()}
    for name, metric in metrics.items():
        references = [[row.target for row in rows]]
        static, online = (metric.corpus_score(run.translations, references).score for run in runs)
        assert table(printed)[name] == pytest.approx([static, online, online - static], abs=0.01)
        assert str(metric.get_signature()) in printed.out
    assert f"{runs[1].new_rules / runs[1].rules:.1%} are new" in printed.out
    assert f"{runs[1].supported_rules / runs[1].rules:.1%} supported" in printed.out


def test_with_no_model_it_learns_from_the_stream_alone_and_draws_the_curve(terminal):
    static, online, _ = table(terminal.run(f"simulate {EMPTY} stream.tsv --plot a.svg"))["chrF"]
    assert online > static + 10
    assert all(word in Path("a.svg").read_text("utf-8") for word in ("static", "online", "BLEU"))


def test_a_segment_too_long_for_ter_costs_no_other_score(terminal):
    terminal.write("long.tsv", [("d", "door", "Tür " * 1001)])
    printed = terminal.run(f"simulate {EMPTY} long.tsv")
    assert table(printed).keys() == {"BLEU", "BLEU (lowercased)", "chrF"}
    assert "long.tsv: left out TER" in printed.err


def test_languages_that_are_not_the_models_are_pointed_out(terminal, toy):
    command = "simulate --model toy stream.tsv --limit 1"
    assert "translates en to de, not en to fr" in terminal.run(f"{command} --target fr").err
    assert "translates" not in terminal.run(f"{command} --target de-CH").err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("stream.tsv --source en", "give --model FOLDER, or --source and --target"),
        ("stream.tsv --source English --target de", "'English' is not a language code"),
        ("stream.tsv --model .", "is no model, or half of one"),
        (f"{EMPTY} missing.tsv", "missing.tsv"),
        (f"{EMPTY} stream.tsv --plot a.gif", "a.gif: name a .png, .svg or .pdf file"),
        (f"{EMPTY} stream.tsv --plot nowhere/a.png", "in a folder that exists"),
    ],
)
def test_bad_input_gets_one_line(terminal, arguments, said):
    assert said in terminal.fail(f"simulate {arguments}")


def test_a_bad_setting_is_named(terminal, monkeypatch):
    monkeypatch.setenv("REDRAFT_POP_LIMIT", "0")
    assert "REDRAFT_POP_LIMIT" in terminal.fail(f"simulate {EMPTY} stream.tsv")


def test_a_plot_without_its_extra_says_what_to_install(terminal, monkeypatch):
    monkeypatch.setattr("redraft.cli.simulate.find_spec", lambda _: None)
    assert 'pip install ".[plot]"' in terminal.fail(f"simulate {EMPTY} stream.tsv --plot a.png")
