from pathlib import Path

from redraft.engine import Context, Engine, Model
from redraft.engine.exchange.files import translate_file

EMPTY = "--source en --target de"


def test_past_work_translates_a_new_document_directly_or_through_a_job(terminal):
    Path("old.md").write_text("# Good morning\n\nPress **Go** now.\n")
    Path("old.de.md").write_text("# Guten Morgen\n\nJetzt **Los** drücken.\n")
    assert "Learned 2" in terminal.run(f"import old.md old.de.md {EMPTY} --store a.db").out
    assert "together with its translation" in terminal.fail(f"import old.md {EMPTY} --store a.db")

    Path("new.html").write_text("<p>Press <b>Go</b> now. Good morning</p>")
    expected = "<p>Jetzt <b>Los</b> drücken. Guten Morgen</p>"
    engine = f"{EMPTY} --store a.db --neural none"
    assert terminal.run(f"translate new.html {engine}").out == expected
    terminal.run(f"extract new.html {EMPTY} --out job.xlf")
    terminal.run(f"translate job.xlf {engine} --out done.xlf")
    assert "Segments merged: 2." in terminal.run("merge new.html done.xlf --out new.de.html").err
    assert Path("new.de.html").read_text() == expected


def test_a_repeated_source_is_translated_once_and_progress_counts_segments(monkeypatch):
    engine, asked, reports = Engine(Model.empty("en", "de")), [], []
    translate = engine.translate

    def recording(text, *arguments, **options):
        asked.append(text)
        return translate(text, *arguments, **options)

    monkeypatch.setattr(engine, "translate", recording)
    translate_file(engine, b"<p>Yes<p>No<p>Yes", "a.html", Context(), lambda *r: reports.append(r))
    assert asked == ["Yes", "No"]
    assert reports == [(0, 3), (2, 3), (3, 3)]
