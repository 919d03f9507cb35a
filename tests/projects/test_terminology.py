"""Term suggestions."""

from redraft.engine import Context, Engine, Model
from redraft.projects.terminology.candidates import find_candidates
from redraft.projects.terminology.suggestions import suggest_terms
from tests.neural.pretrained import encoders
from tests.projects.office import WORKSPACE

MEMORY = {
    "Open the invoice.": "Öffnen Sie die Rechnung.",
    "Print all invoices.": "Drucken Sie alle Rechnungen.",
    "Delete the invoice.": "Löschen Sie die Faktura.",
    "Call the customer.": "Rufen Sie den Kunden an.",
    "Who is the customer?": "Wer ist der Kunde?",
}
TEXT = "Send the invoice to the customer.\n\nCheck the cost center.\n\nClose each cost center.\n"


def test_a_candidate_is_a_whole_noun_phrase_in_any_number():
    found = find_candidates(["Quickly close the cost centers.", "Pick a cost center."], "en")
    assert [(it.text, it.uses) for it in found.values()] == [("cost center", 2)]


def test_terms_come_with_the_memory_s_translations_until_the_glossary_has_them(office):
    engine = Engine(Model.empty("en", "de"), office.store, encoders=encoders())
    office.engines["en", "de"] = engine
    for pair in MEMORY.items():
        engine.learn(*pair, Context(WORKSPACE))
    project = office.ann.actor.project(office.project(a_txt=TEXT)[0])

    def suggested():
        terms = suggest_terms(project)
        return {term.source: [(it.text, it.uses) for it in term.translations] for term in terms}

    assert list(suggested().items()) == [
        ("invoice", [("Rechnung", 2), ("Faktura", 1)]),
        ("cost center", []),
        ("customer", [("Kunde", 2)]),
    ]
    engine.add_terms([("invoice", "Rechnung")], WORKSPACE)
    assert list(suggested()) == ["cost center", "customer"]
