"""A change names only its own fields, and what it saw in them."""

from datetime import date

import pytest

from redraft.projects import managing, memory
from redraft.projects.errors import ConflictError
from redraft.projects.managing import Fields
from redraft.store.projects import Assignment
from redraft.text.errors import InputError

PAIR = "en", "de"
FILE = {"source": "file", "target": "Datei"}
DETAILED = FILE | {"variants": ["Dokument"], "note": "Not Akte."}


def test_a_stale_page_changes_only_its_own_fields_of_a_project(office):
    stale = office.ann.actor.project(office.project()[0])
    managing.change(stale, Fields({"due": date(2031, 5, 4)}, {"de": {"reviewer": "C"}}), Fields())
    mine = Fields({"name": "Guide"}, {"de": {"translator": "A"}})
    managing.change(stale, mine, Fields({"name": "Manual"}, {"de": {"translator": ""}}))
    with pytest.raises(ConflictError, match="the reviewer for de to “C”"):
        managing.change(
            stale, Fields({}, {"de": {"reviewer": "D"}}), Fields({}, {"de": {"reviewer": ""}})
        )
    with pytest.raises(InputError, match="the year 27"):
        managing.change(stale, Fields({"due": date(27, 5, 4)}), Fields())
    project = office.ann.actor.project(stale.project.id).project
    assert (project.name, project.due) == ("Guide", date(2031, 5, 4))
    assert project.assignments == (Assignment("de", "A", "C"),)


def test_and_of_a_term(office):
    actor, seen = office.ann.actor, [FILE | {"variants": [], "note": ""}]
    id = memory.put_term(actor, PAIR, DETAILED).id
    term = memory.change_term(actor, PAIR, id, {"target": "Akte"}, seen)
    assert (term.target, term.variants, term.note) == ("Akte", ("Dokument",), "Not Akte.")
    with pytest.raises(ConflictError):
        memory.change_term(actor, PAIR, id, {"note": "Mine."}, seen)


def test_a_term_that_is_added_again_keeps_its_note_and_variants(office):
    actor = office.ann.actor
    first = memory.put_term(actor, PAIR, DETAILED)
    assert (
        memory.put_term(actor, PAIR, FILE)
        == memory.change_term(actor, PAIR, None, FILE, [])
        == first
    )
    with pytest.raises(ConflictError) as asked:
        memory.change_term(actor, PAIR, None, FILE | {"forbidden": True}, [])
    assert asked.value.present["entry"] == first
    assert memory.put_term(actor, PAIR, FILE | {"forbidden": True}).note == "Not Akte."
