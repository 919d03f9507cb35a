"""`redraft analyze` and `redraft check`."""

import json
from pathlib import Path

from openpyxl import load_workbook

PAIR = "--source en --target de"
LONG = " ".join("abcdefghijklmnopqrs") + " end"


def test_analyze_sorts_words_into_bands(terminal):
    memory = ["Close the door.", LONG, "One two three four five six seven.", "Open the red box."]
    terminal.write("memory.tsv", [("en", "de"), *((source, "Ziel.") for source in memory)])
    terminal.run(f"import memory.tsv {PAIR} --store s.db")
    lines = ["Close the door.", LONG.replace("end", "stop"), "One two three four five six ten."]
    Path("=a.txt").write_text("\n".join([*lines, "Open the blue box.", "Quite new."]))
    Path("b.txt").write_text("Quite new.\nClose the door.\nMore.")
    command = f"analyze =a.txt b.txt {PAIR} --store s.db"
    counts = json.loads(terminal.run(f"{command} --json --out quote.xlsx").out)
    bands = {"repetitions": 5, "exact": 3, "95-99": 20, "85-94": 7, "75-84": 4, "new": 3}
    assert counts["words"] == {"total": 42, "fuzzy": 31, **bands}
    assert counts["words"].items() <= counts.items()
    assert [file["words"]["total"] for file in counts["files"]] == [36, 6]
    assert counts["files"][1]["characters"]["new"] == 5

    sheet = load_workbook("quote.xlsx")["Words"]
    assert [*sheet.values][-1] == ("All files", "de", 42, *bands.values())
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=a.txt", "s")
    assert ["All", "files", "42", *map(str, bands.values())] in [
        line.split() for line in terminal.run(command).out.splitlines()
    ]
    assert json.loads(terminal.run(f"{command} --json --workspace other").out)["new"] == 37


def test_check_fails_a_build_at_a_finding(terminal, capsys):
    terminal.write("terms.tsv", [("en", "de"), ("pump", "Pumpe")])
    terminal.run(f"import terms.tsv --glossary {PAIR} --store s.db")
    po = 'msgid "Wait."\nmsgstr "Warte."\n\nmsgid "Stop 2 pumps."\nmsgstr "Stoppe {}."\n'
    command = f"check app.po {PAIR} --store s.db"
    Path("app.po").write_text(po.format("2 Pumpen"))
    assert json.loads(terminal.run(f"{command} --json").out) == []

    Path("app.po").write_text(po.format("die Motoren"))
    assert terminal._exit(f"{command} --json", b"") == 1
    assert json.loads(capsys.readouterr().out) == [
        {"segment": 2, "check": "numbers", "message": "The number 2 is missing."},
        {"segment": 2, "check": "terms", "message": "The term “Pumpe” (for “pump”) is missing."},
    ]
    assert not terminal.run(f"{command} --skip numbers --skip terms").out
    assert "no check typos" in terminal.fail(f"{command} --skip typos")
    Path("app.po").write_text("")
    assert "no text to check" in terminal.fail(command)
