import pytest

from redraft.language.features import features
from redraft.language.lexicon import Reading, lexicon
from redraft.language.spelling import before, hosts, with_enclitics
from redraft.language.tables import described, tables


def inflect(lang, lemma, part, wanted):
    return lexicon(lang).inflect(Reading(lemma, part, features("")), features(wanted))[0]


@pytest.mark.parametrize(
    "forms",
    [
        "Ventil Ventile Ventilen",
        "Vertrag Verträge Verträgen",
        "Kind Kinder Kindern",
        "Rechner Rechner Rechnern",
        "Maske Masken Masken",
        "Lieferung Lieferungen Lieferungen",
        "Auto Autos Autos",
        "Kunde Kunden Kunden",
        "Zeichen Zeichen Zeichen",
        "Brühbehälter Brühbehälter Brühbehältern",
    ],
)
def test_the_dictionary_chooses_a_nouns_class(forms):
    noun, *expected = forms.split()
    assert [inflect("de", noun, "noun", case) for case in ("nom.pl", "dat.pl")] == expected


@pytest.mark.parametrize(
    "row",
    [
        "de geben verb 2.sg.imp gib",
        "de anlegen verb part angelegt",
        "de übertragen verb part übertragen",
        "es contar verb 3.sg.pres cuenta",
        "es imagen noun pl imágenes",
        "fr gérer verb 3.sg.pres gère",
        "it reimpostare verb 2.sg.imp reimposta",
        "fr actif adj f.pl actives",
        "it gestire verb 2.sg.imp gestisci",
        "nl geven verb 3.sg.pres geeft",
        "pl umowa noun gen.pl umów",
        "pl wzorzec noun gen.sg wzorca",
        "pt excluir verb part excluído",
        "ru шаблон noun loc.pl шаблонах",
    ],
)
def test_a_stem_may_change_with_the_ending(row):
    *asked, form = row.split()
    assert inflect(*asked) == form


@pytest.mark.parametrize(
    "row",
    [
        "de Zeitplan m",
        "de Kundenkonto n",
        "de Monitor m",
        "fr page f",
        "fr démarrage m",
        "fr incident m",
        "es sistema m",
        "nl tekstbestand n",
        "pl część f",
    ],
)
def test_a_listed_noun_ends_only_compounds_and_an_ending_any_word(row):
    lang, noun, gender = row.split()
    [cell, *_] = lexicon(lang).paradigm(noun, "noun").cells
    assert [it for it in "mfn" if cell.features.agrees(features(it))] == [gender]


@pytest.mark.parametrize(
    ("lang", "word", "is_verb"),
    [("pl", "umowa", False), ("pl", "usunąć", True), ("ru", "папка", False), ("de", "neue", False)],
)
def test_a_word_with_many_forms_need_not_be_a_verb(lang, word, is_verb):
    assert lexicon(lang).is_verb(word) == is_verb


def test_a_language_with_no_tables_has_no_readings_but_still_has_forms():
    assert lexicon("da").readings("nye") == ()
    assert "nyt" in lexicon("da").neighbours("ny")


@pytest.mark.parametrize(
    "row", ["es guarde lo guárdelo", "es guardar lo guardarlo", "it eliminare lo eliminarlo"]
)
def test_a_verb_and_its_pronouns_join_and_part(row):
    lang, verb, pronouns, joined = row.split()
    assert with_enclitics(verb, pronouns, lang) == joined
    assert (verb, pronouns) in hosts(joined, lang)


@pytest.mark.parametrize(
    "row", ["fr ta image ton", "fr le haut le", "it il spazio lo", "es la área el"]
)
def test_a_word_is_spelled_for_the_next(row):
    lang, word, following, spelled = row.split()
    assert before(word, following, lang) == spelled


@pytest.mark.parametrize("lang", described())
def test_each_table_has_only_known_features(lang):
    table = tables(lang)
    cells = [cell for paradigm in table.paradigms for cell in paradigm.cells.split()]
    for text in (*cells, *table.genders, *table.probes, *table.prepositions):
        assert features(text)


def test_a_participles_verbs_are_looked_up_once():
    verbs = lexicon("de").verbs_of("gespeichert")
    assert [it.lemma for it in verbs] == ["speichern"]
    assert lexicon("de").verbs_of("gespeichert") is verbs


def test_a_mark_that_print_leaves_out_is_read_and_not_written():
    assert {it.lemma for it in lexicon("ru").readings("отчёты")} == {"отчет"}
    assert inflect("ru", "отчет", "noun", "gen.sg") == "отчета"


@pytest.mark.parametrize("row", ["en the to", "de dem zu"])
def test_determiners_come_from_the_paradigms_or_else_from_their_list(row):
    lang, determiner, other = row.split()
    assert lexicon(lang).is_determiner(determiner)
    assert not lexicon(lang).is_determiner(other)
