"""One act is one transaction, whoever else acts and whenever the store fails."""

from itertools import count

import pytest

from redraft.projects.errors import ConflictError
from redraft.projects.segments import history, writing
from redraft.projects.segments.batches import approve_all
from tests.projects.crashing import crashing


def meanwhile(monkeypatch, act):
    """Has a colleague act after the next act's lessons are derived, and before it is stored."""
    derive = writing.Lessons

    def lessons(*arguments):
        monkeypatch.setattr(writing, "Lessons", derive)
        derived = derive(*arguments)
        act()
        return derived

    monkeypatch.setattr(writing, "Lessons", lessons)


def test_of_two_who_confirm_copies_of_a_repetition_the_later_is_refused(office, monkeypatch):
    _, first, second = office.project(a_txt="Open\nOpen", b_txt="Open")
    meanwhile(monkeypatch, lambda: office.bob.do(second, 0, "confirm", "Auf"))
    with pytest.raises(ConflictError):
        office.ann.do(first, 0, "confirm", "Öffnen")
    assert office.rows(first) + office.rows(second) == [("confirmed", "Auf")] * 3
    assert office.learned() == ["Auf"] * 3


def test_an_approval_and_a_correction_at_once_leave_one_whole_outcome(office, monkeypatch):
    _, document = office.project(a_txt="Open\nClose")
    office.ann.do(document, 0, "confirm", "Auf")
    meanwhile(monkeypatch, lambda: office.ann.do(document, 0, "confirm", "Öffnen"))
    with pytest.raises(ConflictError):
        office.reviewer.do(document, 0, "approve")
    office.ann.do(document, 1, "confirm", "Zu")
    meanwhile(monkeypatch, lambda: office.reviewer.do(document, 1, "approve"))
    office.ann.do(document, 1, "confirm", "Schließen")
    assert office.rows(document) == [("confirmed", "Öffnen"), ("confirmed", "Schließen")]
    assert office.learned() == ["Schließen", "Öffnen"]


def test_a_repetition_that_is_added_meanwhile_is_filled_and_learned(office, monkeypatch):
    project, first = office.project(a_txt="Open the door")
    meanwhile(monkeypatch, lambda: office.add(project, "b.txt", "Open the door"))
    office.ann.do(first, 0, "confirm", "Tür auf")
    with office.engine("ours", "en", "de").system("ours").workspace.reading() as memory:
        assert [it.postedit.target for it in memory.by_id.values()] == ["Tür auf"] * 2


def test_a_crash_at_any_point_of_a_confirmation_leaves_no_trace_of_it(office):
    _, first, second = office.project(a_txt="Open\nOpen", b_txt="Open")
    for at in count(1):
        with crashing(office.store, at) as crashed:
            office.ann.do(first, 0, "confirm", "Auf", mt="Open", seconds=3)
        if not crashed:
            break
        assert office.rows(first) + office.rows(second) == [("new", None)] * 3
        assert (office.learned(), history.entries(office.ann.actor.document(first), 0)) == ([], [])
    assert at > 8
    assert office.learned() == ["Auf"] * 3


def test_approving_all_reaches_the_repetitions_in_other_files(office):
    _, first, second = office.project(a_txt="Open\nClose", b_txt="Open\nClose")
    office.ann.do(first, 0, "confirm", "Auf")
    office.ann.do(first, 1, "confirm", "Zu")
    assert approve_all(office.reviewer.actor.document(first), {0: "Auf", 1: "As it was"}) == 1
    assert office.rows(second) == [("approved", "Auf"), ("confirmed", "Zu")]


def test_a_wording_that_is_sent_back_is_forgotten_where_it_was_taken_as_a_match(office):
    first, taker, approved = (office.project(a_txt="Open")[1] for _ in range(3))
    office.ann.do(first, 0, "confirm", "Auf", mt="Open")
    office.bob.do(taker, 0, "confirm", "Auf", mt="Auf")
    office.reviewer.do(approved, 0, "approve", "Auf", mt="Auf")
    office.reviewer.do(first, 0, "reject", comment="Too short.")
    states = [office.rows(it)[0][0] for it in (first, taker, approved)]
    assert (states, office.learned()) == (["rejected", "rejected", "approved"], ["Auf"])


def test_a_comment_is_stored_again_once_it_has_been_resolved(office):
    opened = office.ann.actor.document(office.project(a_txt="Open")[1])
    for _ in range(2):
        history.comment(opened, 0, "Which sense?")
    history.resolve(opened, 0, 0, True)
    history.comment(opened, 0, "Which sense?")
    assert [it.resolved for it in history.entries(opened, 0)] == [True, False]
    assert opened.segment(0).comments == 1
