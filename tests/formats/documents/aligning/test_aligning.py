from collections import Counter

import pytest

from redraft.formats.documents.aligning.pairing import pair_documents
from redraft.formats.documents.aligning.pairs import read_translated
from redraft.formats.file import File
from redraft.formats.memories.corpus import read_corpus
from redraft.text.errors import InputError
from tests.formats.documents.office.building import docx, paragraph, run


def learned(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    skipped = Counter()
    units = read_corpus([folder / name for name in files], "en", "de", skipped)
    return [(unit.source, unit.target) for unit in units], +skipped


def test_sentences_are_paired_across_a_gap_and_a_join(tmp_path):
    english = [
        "Close the hatch. Then wait 30 seconds.",
        "Service for the X200",
        "This long paragraph on the warranty in Canada was never translated by anyone at all.",
        "Call 555 0100 for help. We answer within 2 days.",
    ]
    german = [
        "Schließen Sie die Luke und warten Sie dann 30 Sekunden.",
        "Service für den X200",
        "Hilfe gibt es unter 555 0100. Wir antworten in 2 Tagen.",
    ]
    files = {
        name: docx("".join(paragraph(run(text)) for text in texts))
        for name, texts in (("manual.de.docx", german), ("manual.docx", english))
    }
    pairs, skipped = learned(tmp_path, files)
    assert pairs == [
        (english[0], german[0]),
        (english[1], german[1]),
        ("Call 555 0100 for help.", "Hilfe gibt es unter 555 0100."),
        ("We answer within 2 days.", "Wir antworten in 2 Tagen."),
    ]
    assert skipped == {"no sure counterpart": 1}


def test_tags_are_matched_by_their_looks(tmp_path):
    files = {"a.md": "Open **it** [here](a).", "b.md": "[Hier](b) **es** öffnen."}
    assert learned(tmp_path, files)[0] == [
        ('Open <g id="1">it</g> <g id="2">here</g>.', '<g id="2">Hier</g> <g id="1">es</g> öffnen.')
    ]


def test_strings_are_paired_by_key(tmp_path):
    files = {
        "en.json": '{"a": "Open", "b": "Close", "c": "OK"}',
        "de.json": '{"c": "OK", "b": "Zu"}',
    }
    pairs, skipped = learned(tmp_path, files)
    assert pairs == [("Close", "Zu"), ("OK", "OK")]
    assert skipped == {"no sure counterpart": 1}


def test_strings_that_a_tool_has_filled_with_their_sources_are_not_learned(tmp_path):
    left = '"b": "Close it", "c": "Print it", "d": "Save it", "e": "OK"}'
    files = {"en.json": '{"a": "Open", ' + left, "de.json": '{"a": "Auf", ' + left}
    pairs, skipped = learned(tmp_path, files)
    assert pairs == [("Open", "Auf")]
    assert skipped["same in both documents"] == 4


def test_files_pair_by_the_language_codes_in_their_paths():
    names = [
        "de/a.html",
        "b_en-US.xlsx",
        "terms.xlsx",
        "en/a.html",
        "b_de-DE.xlsx",
        "c.odt",
        "c (DE).odt",
    ]
    pairs, rest = pair_documents([File(name, b"") for name in names], ("en", "de"))
    assert [(source.name, target.name) for source, target in pairs] == [
        ("en/a.html", "de/a.html"),
        ("b_en-US.xlsx", "b_de-DE.xlsx"),
        ("c.odt", "c (DE).odt"),
    ]
    assert [file.name for file in rest] == ["terms.xlsx"]


def test_an_unrelated_document_is_refused(tmp_path, shared):
    def page(name, column):
        lines = (shared / "data/en-de" / name).read_text().splitlines()[:100]
        return "".join(f"<p>{line.split(chr(9))[column]}</p>" for line in lines)

    with pytest.raises(InputError, match="does not seem to be a translation"):
        learned(tmp_path, {"a.html": page("news.dev.tsv", 1), "b.html": page("ted.dev.tsv", 2)})


def aligned(suffix, english, german):
    files = File(f"en{suffix}", english.encode()), File(f"de{suffix}", german.encode())
    return [(it.source, it.target) for it in read_translated(*files, ("en", "de"), Counter())]


def test_a_plural_form_that_was_filled_with_the_singular_is_not_learned():
    left = '"a_one": "One file", "a_other": "%d old files", "b": "Close it"}'
    texts = {"en.json": '{"c": "Open", ' + left, "ru.json": '{"c": "Открыть", ' + left}
    files = (File(name, text.encode()) for name, text in texts.items())
    assert [it.target for it in read_translated(*files, ("en", "ru"), Counter())] == ["Открыть"]


def test_cues_that_are_not_shown_together_are_no_pair():
    def cues(*timed):
        return "".join(f"00:00:{at},000 --> 00:00:{at + 2},000\n{text}\n\n" for at, text in timed)

    english = cues((10, "Good morning."), (20, "Who is there?"), (40, "Come in, please."))
    german = cues((10, "Guten Morgen."), (30, "Es regnet sehr."), (41, "Komm bitte herein."))
    assert [source for source, _ in aligned(".srt", english, german)] == [
        "Good morning.",
        "Come in, please.",
    ]


def test_lists_that_each_language_has_sorted_are_no_pairs():
    english = "# Countries\n- Austria\n- Egypt\n- Germany\n- Spain\n- Sweden"
    german = "# Länder\n- Ägypten\n- Deutschland\n- Österreich\n- Schweden\n- Spanien"
    assert aligned(".md", english, german) == [("Countries", "Länder")]
    steps = ("".join(f"- {word} {n}\n" for n in range(6)) for word in ("Step", "Schritt"))
    assert len(aligned(".md", *steps)) == 6
