from tests.formats.reading import read


def field(name, value):
    return f'<descripGrp><descrip type="{name}">{value}</descrip></descripGrp>'


def term(text, **fields):
    return f"<termGrp><term>{text}</term>{''.join(map(field, fields, fields.values()))}</termGrp>"


def test_a_concept_keeps_its_synonyms_grammar_statuses_and_notes():
    english = term("valve", POS="noun") + term("tap") + term("cock", Status="deprecated")
    german = term("Hahn", Verwendung="forbidden") + term("Ventil", Genus="neuter", Comment="Brass.")
    base = (
        '<?xml version="1.0" encoding="UTF-16"?><mtf><conceptGrp><concept>1</concept>'
        '<transacGrp><transac type="origination">a</transac></transacGrp>'
        f"{field('Subject', 'Plumbing')}{field('Definition', 'Stops a <xref>flow</xref>.')}"
        f'<languageGrp><language type="English" lang="EN-US"/>{english}</languageGrp>'
        f'<languageGrp><language type="Deutsch"/>{german}</languageGrp></conceptGrp></mtf>'
    )
    [sense, forbidden], _ = read("terms.xml", base.encode("utf-16"))
    assert (sense.source, sense.synonyms, sense.target) == ("valve", ("tap",), "Ventil")
    assert (sense.gender, sense.part_of_speech, sense.domain) == ("Neut", "NOUN", "Plumbing")
    assert (sense.term, sense.note) == (True, "Stops a flow.\nBrass.")
    assert (forbidden.target, forbidden.status) == ("Hahn", "forbidden")
