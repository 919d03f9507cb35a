import csv
from collections import Counter

import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit
from redraft.formats.file import File
from redraft.formats.memories.corpus import pair_files, read_corpus
from redraft.text.errors import InputError
from tests.formats.reading import pairs, read, tmx


def corpus(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    units = read_corpus([folder / name for name in files], "en", "de", Counter())
    return [(unit.source, unit.target) for unit in units]


@pytest.mark.parametrize("names", [("c.de", "c.en"), ("de.txt", "en.txt"), ("c.de-DE", "c.EN")])
def test_line_aligned_files_find_each_other(tmp_path, names):
    files = {names[0]: "\ufeffeins\r\n\r\nzwei\r\n\r\n", "x.tsv": "a\tb", names[1]: "one\nx\ntwo"}
    assert corpus(tmp_path, files) == [("one", "eins"), ("two", "zwei"), ("a", "b")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"c.en": "a\nb\nc\n", "c.de": "a\nb\n"}, r"c\.en has 3 lines but .*c\.de has 2"),
        ({"c.en": "a\n"}, r"give its line-aligned \.de file"),
        ({"c.tsv": "source\ttarget\na\t\n"}, "found no translated pairs; empty side: 1"),
    ],
)
def test_a_corpus_that_cannot_be_used_says_why(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        corpus(tmp_path, files)


@pytest.mark.parametrize(
    "line",
    [
        '{"source": "a", "target": "b", "score": 1}',
        '{"source": "b", "target": "a", "source_lang": "de", "target_lang": "en"}',
        '{"id": 7, "en": "a", "de": "b"}',
        '{"translation": {"de": "b", "en": "a"}}',
        '{"Source": "a", "Target ": "b"}',
    ],
)
def test_json_lines(line):
    assert pairs("a.jsonl", f"\ufeff{line}\r\n\n") == [("a", "b")]


@pytest.mark.parametrize(
    "line", ['{"source": "a", "tar', "[1]", '{"source": 1, "target": "b"}', '{"en": "\\ud83d"}']
)
def test_a_broken_json_line_is_named(line):
    with pytest.raises(InputError, match=r"a\.jsonl, line 2: "):
        read("a.jsonl", f'{{"en": "a", "de": "b"}}\n{line}')


@pytest.mark.parametrize(
    ("codes", "wanted", "expected"),
    [
        (["EN-us", "de_DE"], ("en", "de"), ("EN-us", "de_DE")),
        (["de", "en"], ("en-US", "de-AT"), ("en", "de")),
        (["eng", "deu"], ("en", "de"), ("eng", "deu")),
        (["en-GB", "en", "de"], ("en", "de"), ("en", "de")),
        (["en-GB", "en-US"], ("en", "en-GB"), ("en-US", "en-GB")),
        (["en", "zh-Hant-TW", "zh-Hans-CN"], ("en", "zh-CN"), ("en", "zh-Hans-CN")),
        (["en", "zh-TW", "zh-CN"], ("en", "zh-Hans"), ("en", "zh-CN")),
        (["en", "zh-Hans", "zh-Hant"], ("en", "zh-HK"), ("en", "zh-Hant")),
        (["en", "nn-NO", "nb-NO"], ("en", "no"), ("en", "nb-NO")),
        (["en", "no-NO"], ("en", "nb"), ("en", "no-NO")),
        (["en", "iw-IL"], ("en", "he"), ("en", "iw-IL")),
        (["en", "sr-Cyrl-RS", "sr@latin"], ("en", "sr-Latn"), ("en", "sr@latin")),
    ],
)
def test_languages_match(codes, wanted, expected):
    assert pairs("a.tmx", tmx({code: code for code in codes}), *wanted) == [expected]


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ([["en", "pt-BR", "pt-PT"]], "has pt as pt-BR and pt-PT; choose one with target_lang"),
        ([["en", "pt-BR"], ["en", "pt-PT"]], "has pt as pt-BR and pt-PT"),
        ([["en", "fr"], ["en", "es"]], "no en to pt translations; languages found: en, fr, es"),
    ],
)
def test_a_choice_of_languages_is_never_guessed(units, message):
    with pytest.raises(InputError, match=message):
        read("a.tmx", tmx(*(dict.fromkeys(codes, "x") for codes in units)), "en", "pt")


def test_a_term_base_gives_each_concepts_best_term_and_its_forbidden_ones():
    def term(text, status):
        note = f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>'
        return f"<termSec><term>{text}</term>{note}</termSec>"

    def concept(english, german):
        return (
            f'<conceptEntry><langSec xml:lang="en">{english}</langSec>'
            f'<langSec xml:lang="de">{german}</langSec></conceptEntry>'
        )

    mouse = concept(
        term("mouse\n  pad ", "admitted"), term("Matte", "admitted") + term("Mauspad", "preferred")
    )
    disk = concept(term("disk", "admitted"), term("Scheibe", "deprecated"))
    text = f'<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>{mouse}{disk}</body></text></tbx>'
    assert [(u.source, u.target, u.variants, u.status) for u in read("a.xml", text)[0]] == [
        ("mouse pad", "Mauspad", ("Matte",), ""),
        ("disk", "Scheibe", (), "forbidden"),
    ]


def samples(shared):
    with (shared / "formats/expected.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            languages = row["source_lang"], row["target_lang"]
            data = (shared / "formats" / row["file"]).read_bytes()
            yield row, data, ("en", "de") if "-" in languages else languages


def test_real_files_give_the_expected_counts(shared):
    # The Belarusian catalogue has, beside its 52 fuzzy entries, one whose msgstr is two spaces.
    left_out = {"po-all-cases.po": 3, "po-belarusian-cp1251.po": 53, "trados-states.sdlxliff": 4}
    # These have copies of the source, or no state where other segments have one.
    left_out |= {"xliff22-translate-flags.xlf": 3, "xliff22-everything.xlf": 1}
    for row, data, languages in samples(shared):
        units, _ = read(row["file"], data, *languages)
        expected = int(row["pairs"]) - left_out.get(row["file"], 0)
        assert sum(not unit.plural for unit in units) == expected, row["file"]


def test_real_xliff_takes_a_target_in_every_segment(shared):
    documents = [sample for sample in samples(shared) if "xl" in sample[0]["file"].split(".")[1]]
    assert len(documents) == 8
    for row, data, languages in documents:
        document = open_document(data, row["file"], *languages)
        assert len(document.segments) == int(row["translatable"]), row["file"]
        targets = [f"<&> {segment.source}" for segment in document.segments]
        written = document.write(dict(enumerate(map(Edit, targets))))
        assert [
            s.target for s in open_document(written, row["file"], *languages).segments
        ] == targets
        assert pairs(row["file"], written, *languages) == []


def test_a_second_file_for_one_side_is_refused_and_not_dropped():
    files = [File(name, b"a") for name in ("c.en", "c.de-DE", "c.de-AT")]
    with pytest.raises(InputError, match=r"c\.de-AT: is the de side, as c\.de-DE is"):
        pair_files(files, "en", "de")
