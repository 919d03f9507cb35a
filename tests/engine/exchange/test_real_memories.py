"""What real memories and glossaries hold beside their texts, from an import to an export."""

import codecs
import re

import pytest
from lxml import etree

from redraft.engine import Context, Engine, Model
from redraft.engine.exchange.exporting import ExportFormat, export
from redraft.engine.exchange.files import translate_file
from redraft.engine.exchange.import_plan import NEWER_HERE
from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.formats.file import File
from redraft.formats.unit import COPY
from redraft.store.terms import new_term
from tests.formats.reading import tmx, xliff

TRADOS = (
    '<tmx version="1.4"><header/><body>'
    '<tu tuid="7" creationdate="20150102T030405Z" creationid="ann" '
    'changedate="20250102T030405Z" changeid="bob" usagecount="3">'
    '<note>Checked</note><prop type="x-Client">Acme</prop>'
    '<tuv xml:lang="en-US"><seg>See <bpt i="1" x="1">&lt;a href="en"></bpt>this'
    '<ept i="1">&lt;/a></ept><ph x="2">&lt;br/></ph></seg></tuv>'
    '<tuv xml:lang="de-AT"><seg>Siehe <bpt i="1" x="1">&lt;a href="de"></bpt>dies'
    '<ept i="1">&lt;/a></ept><ph x="2">&lt;br/></ph></seg></tuv></tu></body></tmx>'
)


@pytest.fixture
def engine():
    return Engine(Model.empty("en", "de"))


def load(engine, name, data, **options):
    file = File(name, data if isinstance(data, bytes) else data.encode())
    return import_files(engine.replica, [file], ImportOptions(**options))


def exported(engine, format, **options):
    return b"".join(export(engine.store, ExportFormat(format), **options))


def dated(*units, on="tu"):
    text = tmx(*({"en": "Open the valve.", "de": target} for _, target in units))
    years = iter(year for year, _ in units)
    tag = "<tu(?=>)" if on == "tu" else '<tuv(?= xml:lang="de")'
    return re.sub(tag, lambda m: f'{m[0]} changedate="{next(years)}0101T000000Z"', text)


@pytest.mark.parametrize("on", ["tu", "tuv"])
def test_the_later_date_wins_within_a_file(engine, on):
    load(engine, "a.tmx", dated((2025, "Öffne das Ventil."), (2015, "Öffne die Klappe."), on=on))
    assert engine.translate("Open the valve.").text == "Öffne das Ventil."
    assert [p.created.year for p, _ in engine.store.iter_postedits()] == [2015, 2025]


def test_the_later_date_wins_across_files_and_corrections(engine):
    for year, target, best in [(2020, "B", "B"), (2015, "A", "B"), (2021, "A", "A")]:
        load(engine, "a.tmx", dated((year, target)))
        assert engine.translate("Open the valve.").text == best
    load(engine, "a.tmx", dated((2999, "From a wrong clock")))
    engine.learn("Open the valve.", "Corrected")
    load(engine, "a.tmx", dated((2024, "C")))
    assert engine.translate("Open the valve.").text == "Corrected"


def test_a_tmx_unit_is_exported_as_it_came(engine):
    def unit(data):
        [tu] = etree.fromstring(data).iter("tu")
        for prop in tu.xpath("prop[starts-with(@type, 'x-redraft-')]"):
            tu.remove(prop)
        tu.attrib.pop("srclang", None)
        return etree.tostring(tu, method="c14n")

    load(engine, "a.tmx", TRADOS)
    assert unit(exported(engine, "tmx")) == unit(TRADOS)
    for format in ("tmx", "jsonl"):
        load(other := Engine(engine.model), f"a.{format}", exported(engine, format))
        assert exported(other, "tmx") == exported(engine, "tmx")


def test_a_corrected_unit_keeps_its_codes_and_gets_a_new_date_and_author(engine):
    load(engine, "a.tmx", TRADOS)
    [(old, _)] = engine.store.iter_postedits()
    engine.learn(old.source, old.target.replace("dies", "das"), Context(translator="cy"), id=old.id)
    [tu] = etree.fromstring(data := exported(engine, "tmx")).iter("tu")
    assert (tu.get("creationid"), tu.get("changeid")) == ("ann", "cy")
    assert tu.get("changedate") > "20250102T030405Z"
    assert b'&lt;a href="de"&gt;</bpt>das<ept' in data
    assert b"dies" not in exported(engine, "jsonl")
    assert load(engine, "a.tmx", TRADOS).reasons == {NEWER_HERE: 1}


@pytest.mark.parametrize("format", ["tmx", "csv", "tsv", "jsonl"])
def test_an_old_export_leaves_a_later_correction(engine, format):
    engine.learn("cat", "Kaze", id="1")
    old = exported(engine, format)
    engine.learn("cat", "Katze", id="1")
    assert load(engine, f"a.{format}", old).reasons == {NEWER_HERE: 1}
    assert engine.translate("cat").text == "Katze"
    assert load(engine, f"a.{format}", old, overwrite=True).replaced == 1
    assert engine.translate("cat").text == "Kaze"


@pytest.mark.parametrize("format", ["tbx", "csv"])
def test_an_old_export_leaves_a_corrected_term(engine, format):
    engine.add_terms([("cat", "Kaze")])
    old = exported(engine, format, glossary=True)
    engine.add_terms([("cat", "Katze")])
    assert load(engine, f"a.{format}", old).reasons == {NEWER_HERE: 1}


def test_an_export_without_dates_corrects_only_what_was_never_corrected_here(engine):
    for id, target in [("1", "Kaze"), ("2", "Hunt"), ("1", "Katze")]:
        engine.learn({"1": "cat", "2": "dog"}[id], target, id=id)
    old = "source,target,source_lang,target_lang,id\ncat,Kaze,en,de,1\ndog,Hund,en,de,2"
    assert load(engine, "a.csv", old).reasons == {NEWER_HERE: 1}
    assert [engine.translate(word).text for word in ("cat", "dog")] == ["Katze", "Hund"]


def test_a_csv_export_tells_excel_its_encoding(engine):
    engine.learn("door", "Tür")
    assert exported(engine, "csv").startswith(codecs.BOM_UTF8 + b'"source"')


@pytest.mark.parametrize("format", ["tbx", "csv", "tsv"])
def test_terms_keep_every_field(engine, format):
    pair = engine.model.languages
    terms = [
        new_term(pair, "file", "Datei", variants=["a, b", 'c; "d"', "=e"], note="One\n  two"),
        new_term(pair, "file", "Akte", forbidden=True, note="Paper only"),
        new_term(pair, "", "Handy", "shop", forbidden=True, match_case=True),
        new_term(pair, "BrewMaster", untranslatable=True, match_case=True),
        new_term(pair, "ON", "EIN", match_case=False),
        new_term(pair, "legacy", "Altlast", note="Deprecated"),
        new_term(pair, "Acme", "Acme", note="Do not translate"),
    ]
    engine.replica.put_terms(terms)
    data = exported(engine, format, glossary=True)
    load(other := Engine(engine.model), f"a.{format}", data)
    assert list(other.store.iter_terms()) == terms
    assert load(engine, f"a.{format}", data).learned == 0


def test_the_rows_of_one_source_are_taken_together(engine):
    rows = ["Datei,preferred", "File,admitted", "Akte,", "Akte,forbidden", "Dokument,"]
    load(engine, "a.csv", "en,de,status\n" + "\n".join(f"file,{r}" for r in rows), glossary=True)
    assert [(term.target, term.variants, term.forbidden) for term in engine.store.iter_terms()] == [
        ("Datei", ("File",), False),
        ("Akte", (), True),
    ]


def test_names_that_are_not_to_be_translated_stay(engine):
    engine.learn("Steam", "Dampf")
    text = "BrewMaster,,do not translate\nSmart Steam,DNT,do not translate"
    assert load(engine, "a.csv", text, glossary=True).terms == 2
    assert engine.translate("BrewMaster, Smart Steam").text == "BrewMaster, Smart Steam"


def test_each_msgctxt_has_its_own_translation_even_after_an_import_without_them(engine):
    entries = {"verb": "Archivieren", "": "Ablage", "noun": "Archiv"}
    load(engine, "a.csv", "".join(f"Archive,{target}\n" for target in entries.values()))
    po = "".join(
        f'msgctxt "{name}"\n' * bool(name) + f'msgid "Archive"\nmsgstr "{target}"\n'
        for name, target in entries.items()
    )
    assert [load(engine, "a.po", po).learned for _ in range(2)] == [3, 0]
    assert len(list(engine.store.iter_postedits())) == 3
    template = re.sub(r'msgstr ".*"', 'msgstr ""', po).encode()

    def translated():
        data = translate_file(engine, template, "a.po", Context()).data
        return re.findall(r'msgstr "(\w+)"', data.decode())

    assert translated() == list(entries.values())
    engine.learn("Archive", "Sichern", Context(msgctxt="verb"))
    assert translated() == ["Sichern", "Ablage", "Archiv"]


COPIES = ["Open the door.", "Close the file.", "Print the page."]
UNIT = '<trans-unit><source>{0}</source><target state="final">{0}</target></trans-unit>'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tmx", tmx(*({"en": text, "de": text} for text in COPIES))),
        ("a.po", "".join(f'msgid "{text}"\nmsgstr "{text}"\n' for text in COPIES)),
        ("a.xlf", xliff("".join(map(UNIT.format, COPIES)))),
    ],
    ids=["tmx", "po", "xliff"],
)
def test_a_file_of_copies_teaches_nothing(engine, name, text):
    report = load(engine, name, text)
    assert (report.learned, report.reasons) == (0, {COPY: 3})


def test_targets_in_another_language_are_warned_of(engine):
    report = load(engine, "a.tsv", "Open the file\tАдкрыць файл\nClose it\tЗакрыць")
    assert report.warnings == [
        "a.tsv: its targets are not German, it seems: check the file's languages"
    ]
