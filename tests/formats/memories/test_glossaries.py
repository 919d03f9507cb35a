"""Glossaries and flagged tables, as people and tools write them."""

import pytest

from redraft.formats.file import ChoiceError
from tests.formats.reading import pairs, read

VALVE = [("valve", "Ventil")]


def terms(text, name="a.csv", **choice):
    units, _ = read(name, text, purpose="glossary", **choice)
    return [(unit.source, unit.target, unit.status) for unit in units]


@pytest.mark.parametrize(
    "text",
    [
        "Term,Part of speech,Definition,German\nvalve,noun,a thing that opens,Ventil",
        "Term,German\nvalve,Ventil",
        "Begriff,Übersetzung\nvalve,Ventil",
        "Begriff;Englisch\nVentil;valve",
        "Terme source,Traduction\nvalve,Ventil",
        "English,Translation,Notes\nvalve,Ventil,",
        "Term [en],Description [en],Term [de]\nvalve,It opens.,Ventil",
        "Term [en],Status [en],Term [fr],Status [fr],Term [de]\nvalve,,vanne,OBSOLETE,Ventil",
        "term;description;casesensitive;translatable;forbidden;de\nvalve;;no;yes;no;Ventil",
        "No.,Definition (German),Source term,Target term\n1,Es öffnet.,valve,Ventil",
        "en,status,de,status\nvalve,Forbidden,Ventil,Approved",
        "term,pos,translation_de,translation_fr\nvalve,Noun,Ventil,vanne",
        "Key,English(en),German(de)\nVALVE,valve,Ventil",
        "English,Term_Info,German,Term_Info\nvalve,CaseSense,Ventil,CasePermissive;HalfPrefix",
        "Our terms,2025\n\nTerm,Definition,German\nvalve,It opens.,Ventil",
    ],
)
def test_headings_name_the_columns(text):
    assert terms(text) == [("valve", "Ventil", "")]


@pytest.mark.parametrize(
    "row", ["note,Anmerkung", "No,Nein", "source,Quelle", "status,Status", "do not translate,DNT"]
)
def test_a_first_pair_is_not_taken_for_headings(row):
    assert terms(f"{row}\nvalve,Ventil")[0] == (*row.split(","), "")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Term,Definition\nvalve,It opens.", "Term, Definition"),
        ("Entry,Part of speech,Gloss\nvalve,noun,Ventil", "Entry, Part of speech, Gloss"),
        ("Term,French\nvalve,vanne", "Term, French"),
        ("en,de,de\nvalve,Ventil,Klappe", "found de more than once"),
        ("valve,noun,a thing that opens,Ventil", "which of 4 columns"),
        ("valve,noun,Ventil\nopen,verb,öffnen", "which of 3 columns"),
        ("valve,12,a thing\npump,13,another", "which of 3 columns"),
        ("True,file,Akte\nFalse,file,Datei\nFalse,pump,Pumpe", "which of 3 columns"),
    ],
)
def test_columns_in_doubt_are_asked_for(text, named):
    with pytest.raises(ChoiceError, match=named):
        terms(text)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("A,B,C\nVentil,noun,valve", {"source_column": "C", "target_column": "A"}),
        ("A,B,C\nVentil,noun,valve", {"source_column": "3", "target_column": "1", "header": True}),
        ("Ventil,noun,valve", {"source_column": "3", "target_column": "1"}),
        ("Term,Meaning\nvalve,Ventil", {"source_column": "1", "target_column": "2"}),
    ],
)
def test_the_users_choice_settles_it(text, choice):
    assert pairs("a.csv", text, purpose="glossary", **choice) == VALVE


@pytest.mark.parametrize(
    "text",
    [
        "Forbidden,en-US,de-DE\nTrue,file,Akte",
        "en,de,Status\nfile,Akte,forbidden",
        "en,de,Usage status\nfile,Akte,Do not use",
        "Term [en],Term [de],Status [de]\nfile,Akte,NOT_RECOMMENDED",
        "Englisch;Deutsch;Verboten\nfile;Akte;WAHR",
        "English,Term_Info,German,Term_Info\nfile,,Akte,NonTerm;CaseInsense",
    ],
)
def test_a_forbidden_row_is_a_forbidden_term_and_never_a_pair(text):
    assert terms(text) == [("file", "Akte", "forbidden")]
    assert all(unit.term for unit in read("a.csv", text)[0])
    assert read("a.csv", text, purpose="corpus") == ([], {"forbidden or obsolete": 1})


def test_a_comment_may_forbid_a_term():
    assert terms("file,Akte,forbidden\nfile,Datei") == [
        ("file", "Akte", "forbidden"),
        ("file", "Datei", ""),
    ]


def test_a_column_may_list_the_words_to_avoid():
    assert terms("en,de,Do not use,Synonyms\nfile,Datei,Akte; File,") == [
        ("file", "Datei", ""),
        ("file", "Akte", "forbidden"),
        ("file", "File", "forbidden"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "BrewMaster,,do not translate",
        "BrewMaster,DNT,do not translate",
        "BrewMaster,[Do not translate]",
        "BrewMaster,,Brand name. Don't translate!",
        "en,de,DNT\nBrewMaster,,x",
        "en,de,Translatable\nBrewMaster,Braumeister,no",
    ],
)
def test_a_name_is_left_as_in_the_source(text):
    assert terms(text) == [("BrewMaster", "BrewMaster", "untranslatable")]


def test_a_remark_does_not_overrule_a_translation():
    assert terms("valve,Ventil,do not translate as Klappe") == [("valve", "Ventil", "")]


@pytest.mark.parametrize(
    ("heading", "sound", "unsound", "reason"),
    [
        ("fuzzy", "False", "True", "not confirmed"),
        ("Approved", "1", "0", "not confirmed"),
        ("State", "translated", "needs-review", "not confirmed"),
        ("Status", "", "purple", "the status purple is not known"),
    ],
)
def test_a_flagged_row_is_skipped_and_counted(heading, sound, unsound, reason):
    text = f"source,target,{heading}\nvalve,Ventil,{sound}\npump,Pampe,{unsound}"
    assert pairs("a.csv", text) == VALVE
    assert read("a.csv", text)[1] == {reason: 1}


def test_a_term_base_says_what_is_not_translated_and_what_is_never_written():
    def concept(said, **terms):
        tigs = (f'<langSet xml:lang="{c}"><tig>{tig}</tig></langSet>' for c, tig in terms.items())
        return f"<termEntry>{said}{''.join(tigs)}</termEntry>"

    banned = '<term>Handy</term><termNote type="administrativeStatus">forbidden</termNote>'
    concepts = [
        concept('<descrip type="Translation needed">No</descrip>', en="<term>BrewMaster</term>"),
        concept("", de=banned),
        concept("", fr="<term>portable</term>", de=banned),
    ]
    assert terms(f"<martif>{''.join(concepts)}</martif>", "a.tbx") == [
        ("BrewMaster", "BrewMaster", "untranslatable"),
        ("", "Handy", "forbidden"),
    ]


def test_a_row_that_names_its_languages_is_no_header():
    text = "pump,pompe,EN,FR\nvalve,Ventil,EN,DE\nRohr,pipe,DE,EN"
    assert terms(text) == [("valve", "Ventil", ""), ("pipe", "Rohr", "")]


@pytest.mark.parametrize("stopgap", ["N/A", "#N/A", "-", "???", "TBD"])
def test_a_stopgap_is_no_translation(stopgap):
    units, skipped = read("a.csv", f"en,de\npump,{stopgap}\nvalve,Ventil", purpose="glossary")
    assert ([unit.source for unit in units], skipped) == (["valve"], {"empty side": 1})


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("valve\tVentil / Klappe", ("valve", "Ventil", "Klappe")),
        ("valve (noun)\tVentil (n.); Klappe {f}", ("valve", "Ventil", "Klappe")),
        ("on / off\tein / aus", ("on / off", "ein / aus")),
        ("I/O\tE/A", ("I/O", "E/A")),
        ("force (N)\tKraft (N)", ("force (N)", "Kraft (N)")),
        ("length (m)\tLänge (m)", ("length (m)", "Länge (m)")),
        ("memory (RAM)\tSpeicher (RAM)", ("memory (RAM)", "Speicher (RAM)")),
    ],
)
def test_a_cell_may_be_typed_as_in_a_dictionary(row, expected):
    [unit], _ = read("a.tsv", f"en\tde\n{row}", purpose="glossary")
    assert (unit.source, unit.target, *unit.variants) == expected


@pytest.mark.parametrize(
    "text",
    [
        "SourceTerm,TargetTerm,SourceLanguage,TargetLanguage\nvalve,Ventil,en,de",
        "Source language,Target language,source_term,target_term\nGerman,English,Ventil,valve",
        "Source language,Target language\nvalve,Ventil",
    ],
)
def test_a_column_of_languages_holds_no_terms(text):
    units, _ = read("a.csv", text, purpose="glossary")
    assert [(unit.source, unit.target) for unit in units] == [("valve", "Ventil")]
