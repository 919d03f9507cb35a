import json
from contextlib import closing
from pathlib import Path

import pytest
import sacrebleu
from typer.testing import CliRunner

from redraft.cli.main import app
from redraft.store.records import Context, PostEdit
from redraft.store.store import Store
from redraft.text.errors import InputError

REFERENCES = [f"Die Datei {n} wurde gestern gespeichert." for n in range(40)]
ROUGH = [line.replace("gestern gespeichert", "gesichert") for line in REFERENCES]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("ref", REFERENCES)
    write("rough", ROUGH)


def write(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def run(command):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def scores(arguments):
    return json.loads(run(f"score {arguments} --json"))["systems"]


def test_reports_sacrebleus_scores_and_tests_the_difference():
    rough, perfect = scores("rough ref --reference ref")
    for key in ("bleu", "chrf", "ter"):
        expected = getattr(sacrebleu, f"corpus_{key}")(ROUGH, [REFERENCES]).score
        assert rough[key]["score"] == pytest.approx(expected)
        assert perfect[key]["p_value"] < 0.01


def test_hter_uses_each_systems_own_postedit():
    text = run("score rough rough --postedit ref --postedit rough")
    assert "HTER   33.33 ± 0.00\n" in text
    assert "HTER    0.00 ± 0.00  p = 0.001" in text
    assert "tok:tercom" in text


def test_a_blank_translation_keeps_its_line():
    write("gaps", ["", *REFERENCES[1:-1], ""])
    assert scores("gaps --reference ref")[0]["ter"]["score"] == 5


def test_decomposed_accents_are_the_same_letters():
    write("composed", ["Gr\xfc\xdfe"])
    write("decomposed", ["Gru\u0308\xdfe"])
    assert scores("decomposed --reference composed")[0]["chrf"]["score"] == 100


def test_a_windows_file_scores_as_a_clean_one():
    Path("saved").write_text("\r\n".join([*ROUGH, "", ""]), encoding="utf-8-sig")
    saved, clean = scores("saved rough --reference ref")
    assert saved["chrf"]["score"] == clean["chrf"]["score"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("score short --reference ref", "ref has 40 lines but short has 39"),
        ("score empty --reference ref", "empty: is empty"),
        ("score rough", "give --reference"),
        ("score rough ref --postedit ref", "once for each of the 2"),
        ("score long --reference ref", "line 40: 1001 words"),
        ("effort --out e.json", "give a table"),
        ("effort rough --out rough", "one of the tables"),
    ],
)
def test_refusals(command, cause):
    write("short", ROUGH[1:])
    write("empty", [])
    write("long", [*ROUGH[1:], "a " * 1001])
    with pytest.raises(InputError, match=cause):
        run(command)


def test_effort_from_a_table_and_from_the_store_agree():
    rows = [(mt, target, 14) for mt, target in zip(ROUGH, REFERENCES, strict=True)]
    rows += [(target, target, 7) for target in REFERENCES]
    write("times.tsv", ["mt\ttarget\tseconds", *("\t".join(map(str, row)) for row in rows)])
    edits = [
        PostEdit(str(n), "en", "de", "source", target, mt=mt, seconds=seconds)
        for n, (mt, target, seconds) in enumerate(rows)
    ]
    edits.append(PostEdit("untimed", "en", "de", "a", "b", mt="c"))
    edits.append(PostEdit("french", "en", "fr", "a", "b", mt="c", seconds=99))
    edits.append(PostEdit("walled", "en", "de", "a", "b", Context("other"), mt="c", seconds=99))
    with closing(Store("store.db")) as store:
        store.put_postedits([(edit, {}) for edit in edits])

    assert "Fitted to 80 " in run("effort times.tsv --out table.json")
    assert "Skipped 1 " in run("effort --store store.db --target de --out store.json")
    assert Path("table.json").read_text() == Path("store.json").read_text()
    rough, perfect = scores("rough ref --reference ref --effort table.json")
    assert rough["effort"]["score"] == pytest.approx(14 / 7, rel=0.05)
    assert perfect["effort"]["score"] == pytest.approx(7 / 7, rel=0.05)


def test_a_stores_best_rating_is_the_least_effort():
    rows = [(mt, target, 1) for mt, target in zip(ROUGH, REFERENCES, strict=True)]
    rows += [(target, target, 4) for target in REFERENCES]
    edits = [
        PostEdit(str(n), "en", "de", "source", target, mt=mt, rating=rating)
        for n, (mt, target, rating) in enumerate(rows)
    ]
    with closing(Store("store.db")) as store:
        store.put_postedits([(edit, {}) for edit in edits])
    run("effort --store store.db --measure rating --out effort.json")
    found = scores("rough ref --reference ref --effort effort.json")
    assert [it["effort"]["score"] for it in found] == pytest.approx([4, 1], rel=0.1)
