"""Pre-translating, and segments that are confirmed unread."""

import pytest

from redraft.engine import Context
from redraft.projects.documents.delivery import document_tmx, readiness
from redraft.projects.revision.undo import undo
from redraft.projects.segments.batches import approve_all
from redraft.projects.segments.pretranslation import Plan, Pretranslated, pretranslate, take_back
from redraft.projects.segments.thresholds import outlooks
from tests.projects.office import WORKSPACE, unpaced

TEXT = "Open the door.\n\nWeather changes quickly.\n\nTake 2 pills.\n\nSit down.\n"
KNOWN = "Öffnen Sie die Tür."


@pytest.fixture
def job(office):
    """An exact match, a new segment, an exact match with a wrong number, and a person's draft."""
    engine = office.engine(WORKSPACE, "en", "de")
    engine.learn("Open the door.", KNOWN, Context(WORKSPACE))
    engine.learn("Take 2 pills.", "Nehmen Sie 3 Pillen.", Context(WORKSPACE))
    project, document = office.project(a_txt=TEXT)
    office.ann.do(document, 3, "save", "Setzen")
    return project, document


def run(office, job, *plan):
    return pretranslate(office.ann.actor.project(job[0]).documents(), Plan(*plan), unpaced)


def states(office, job):
    return [state for state, _ in office.rows(job[1])]


def test_what_is_safe_is_done_but_unread_and_teaches_nothing(office, job):
    learned = office.learned()
    assert run(office, job, 0.1, True) == Pretranslated(scored=3, unread=1, drafts=2, held_back=1)
    assert states(office, job) == ["unread", "draft", "draft", "draft"]
    assert office.rows(job[1])[3] == ("draft", "Setzen")
    assert approve_all(office.reviewer.actor.document(job[1]), {0: KNOWN}) == 0
    assert office.learned() == learned
    assert KNOWN in office.download(job[1])
    project = office.ann.actor.project(job[0])
    assert readiness(project, project.documents()).unread == 1
    assert b"<tu " not in document_tmx(project.documents()[0]).content


def test_scoring_changes_no_text(office, job):
    assert run(office, job) == Pretranslated(scored=3)
    assert states(office, job) == ["new", "new", "new", "draft"]
    exact, new, _, typed = (it.expected for it in office.segments(job[1]))
    assert (exact, typed) == (0, None)
    assert new > 0.5


def test_a_person_who_confirms_or_edits_it_has_read_it(office, job):
    run(office, job, 0.1)
    office.ann.do(job[1], 0, "save", "Tür auf.")
    assert office.ann.do(job[1], 0, "save", KNOWN).state == "draft"
    assert office.ann.do(job[1], 0, "confirm").state == "confirmed"
    assert office.learned().count(KNOWN) == 2


def test_replacing_a_word_leaves_it_unread_and_can_be_undone(office, job):
    run(office, job, 0.1)
    learned, done = office.learned(), office.ann.replace(job[0], "Tür", "Luke")
    assert office.rows(job[1])[0] == ("unread", "Öffnen Sie die Luke.")
    undo(office.ann.actor, done.id, unpaced)
    assert office.rows(job[1])[0] == ("unread", KNOWN)
    assert office.learned() == learned


def test_taking_it_back_spares_what_people_have_written(office, job):
    run(office, job, 0.1, True)
    office.ann.do(job[1], 1, "save", "Das Wetter")
    assert take_back(office.ann.actor.project(job[0]).documents()) == 2
    assert [target for _, target in office.rows(job[1])] == [None, "Das Wetter", None, "Setzen"]


def test_a_threshold_is_tried_on_past_edits(office, job):
    engine, context = office.engine(WORKSPACE, "en", "de"), Context(WORKSPACE)
    scored = []
    for n, thing in enumerate(["Anna", "Berta", "Carla", "Dora", "Emma", "Frida", "Gina", "Hanna"]):
        source, draft = f"Call {thing} today.", f"Rufen Sie {thing} heute an."
        shown = engine.translate(source, context, draft=draft)
        target = shown.text if n != 7 else "Bitte meldet euch bei ihr!"
        engine.learn(source, target, context, mt=shown.text, draft=draft)
        scored.append(shown.expected_edit_rate)
    run(office, job)
    [outlook] = outlooks(office.ann.actor.project(job[0]))
    assert (outlook.open, outlook.scored, outlook.past) == (3, 3, 8)
    fared = outlook.thresholds[-2]
    passed = sum(rate <= fared.threshold for rate in scored)
    assert (fared.waiting, fared.passed) == (2, passed)
    assert (fared.unchanged, fared.rewritten) == (passed - 1, 1)
