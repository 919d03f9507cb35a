import gzip
from pathlib import Path

import pytest

from redraft.engine import Engine, Model
from tests.toy import toy_pairs

TRAIN = "train --source en --target de --out model --alignment-effort 0.1"
PAIRS = toy_pairs(90)


def test_trains_on_tables_and_line_aligned_files_and_says_what_it_skipped(terminal):
    faulty = [("Alone.", " "), ("door " * 300, "Tür " * 300), ("Hi", "ja " * 20)]
    terminal.write("a.tsv", PAIRS[:30] + faulty)
    terminal.write("b.tsv", PAIRS[30:60])
    Path("b.tsv.gz").write_bytes(gzip.compress(Path("b.tsv").read_bytes()))
    for side, name in enumerate(["c.en", "c.de"]):
        terminal.write(name, [[pair[side]] for pair in PAIRS[60:]])

    printed = terminal.run(f"{TRAIN} a.tsv c.de b.tsv.gz c.en")

    assert printed.out == "Trained model on 90 pairs.\n"
    for reason in ("empty side", "more than 200 tokens", "one side over 9 times"):
        assert f"skipped 1: {reason}" in printed.err
    model = Model.load("model")
    assert sorted(model.sample(90)) == sorted(PAIRS)
    assert "Zeilen" in Engine(model).translate("The door has 5 lines.").text


def test_one_pair_is_enough(terminal):
    terminal.write("a.tsv", [("door", "Tür")])
    assert terminal.run(f"{TRAIN} a.tsv").out == "Trained model on 1 pair.\n"
    assert Model.load("model").sample(5) == [("door", "Tür")]


def test_dev_streams_tune_and_training_again_says_that_the_weights_are_gone(terminal):
    terminal.write("a.tsv", PAIRS)
    for seed in (1, 2):
        terminal.write(f"{seed}.tsv", [("doc", *pair) for pair in toy_pairs(2, seed)])
    assert "tuned" in terminal.run(f"{TRAIN} a.tsv --dev 1.tsv --dev 2.tsv").out
    assert Path("model/weights.json").exists()

    assert "run `redraft tune` again" in terminal.run(f"{TRAIN} a.tsv").out
    assert not Path("model/weights.json").exists()


@pytest.mark.parametrize(
    ("files", "arguments", "said"),
    [
        ({}, "missing.tsv", "missing.tsv"),
        ({"a.tsv": b""}, "a.tsv", "a.tsv: is empty"),
        ({"a.tsv": b"door\nfile\n"}, "a.tsv", "a.tsv, line 1: found one column"),
        ({"a.tsv": b"file\tDatei\ndoor\tT\xfcr\n"}, "a.tsv", "a.tsv, line 2: this is not UTF-8"),
        ({"a.tsv": b"a\t" + b"b " * 20}, "a.tsv", "no usable sentence pair; 1 had one side over"),
        ({"a.tsv.gz": gzip.compress(b"a\tb\n" * 99)[:-9]}, "a.tsv.gz", "a.tsv.gz: cannot be unp"),
        ({"a.en": b"a\nb\n", "a.de": b"A\n"}, "a.en a.de", "a.en has 2 lines but a.de has 1"),
        ({"a.en": b"a\n"}, "a.en", "a.en: give its line-aligned .de file too"),
        ({"dev.tsv": b""}, "good.tsv --dev dev.tsv", "dev.tsv: is empty"),
        ({}, "good.tsv --target German", "'German' is not a language code"),
        ({}, "good.tsv --target en", "are both en"),
        ({}, "good.tsv --alignment-effort nan", "--alignment-effort must be a number"),
        ({}, "good.tsv --out good.tsv", "good.tsv exists and is not just a model"),
        ({}, "good.tsv --out .", "is not just a model"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(terminal, files, arguments, said):
    terminal.write("good.tsv", PAIRS[:3])
    for name, content in files.items():
        Path(name).write_bytes(content)
    assert said in terminal.fail(f"{TRAIN} {arguments}")
    assert {path.name for path in Path().iterdir()} == {"good.tsv", *files}
