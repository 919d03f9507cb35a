from redraft.engine import Context
from redraft.projects.effort.savings import Savings, measure_savings
from tests.projects.office import WORKSPACE


def test_edits_are_set_beside_those_of_untaught_drafts(office):
    engine, context = office.engine(WORKSPACE, "en", "de"), Context(WORKSPACE, "a")
    engine.learn("Open it.", "Mach es auf.", context, mt="Mach das auf.", draft="Tu das auf.")
    assert measure_savings(office.ann.actor) == Savings(1, 1, edits=1, untaught_edits=2)
    # Untaught, an empty model copies both words.
    engine.learn("Good morning.", "Guten Morgen.", Context(WORKSPACE, "b"), mt="Guten Morgen.")
    engine.learn("No suggestion.", "Kein Vorschlag.", context)
    assert measure_savings(office.ann.actor) == Savings(2, 2, edits=1, untaught_edits=4)
    assert measure_savings(office.ann.actor, document="b") == Savings(1, 1, 0, 2)
