import pytest

from redraft.projects.errors import NotFoundError
from redraft.projects.revision import rewrites, searching
from redraft.projects.revision.replacing import Replacer, Search
from redraft.projects.revision.rewrites import Rewording
from redraft.projects.revision.undo import Forecast, forecast, undo
from redraft.store.rewrites import Rewrites
from tests.projects.crashing import crashing
from tests.projects.office import unpaced


def listed(office, project):
    return Rewrites(office.store.database, "ours").latest(project)


def state(office, document):
    """All that an undo is to give back."""
    rows = [
        (it.state, it.work, it.author, it.cause, it.imported) for it in office.segments(document)
    ]
    return rows, office.postedits()


def test_undo_gives_back_every_kind_of_state_exactly(office):
    po = "\n".join(f'msgid "Item {n}"\nmsgstr "{"Datei 0" * (n == 0)}"\n' for n in range(6))
    project, document = office.project(a_po=po)
    for n in range(1, 6):
        office.ann.do(document, n, "confirm" if n > 1 else "save", f"Datei {n}", mt="x", seconds=n)
    office.reviewer.do(document, 3, "approve")
    office.reviewer.do(document, 4, "approve", "Eine Datei 4")
    office.reviewer.do(document, 5, "reject", comment="No.")
    before = state(office, document)
    for person in office.bob, office.reviewer:
        done = person.replace(project, "Datei", "Akte")
        assert done.changed == 6
        assert undo(office.bob.actor, done.id, unpaced).changed == 6
        assert state(office, document) == before
    assert listed(office, project) == []


def test_undo_leaves_alone_what_was_approved_since(office):
    project, document = office.project(a_txt="File\nThe file")
    office.ann.do(document, 0, "confirm", "Datei")
    office.ann.do(document, 1, "confirm", "Die Datei")
    done = office.ann.replace(project, "Datei", "Akte")
    office.reviewer.do(document, 0, "approve")
    assert forecast(office.reviewer.actor, done.id) == Forecast(1, 0, 1)
    undo(office.reviewer.actor, done.id, unpaced)
    assert office.rows(document) == [("approved", "Akte"), ("confirmed", "Die Datei")]
    with pytest.raises(NotFoundError):
        undo(office.reviewer.actor, done.id, unpaced)


def test_the_older_of_two_replacements_stays_until_it_can_be_undone(office):
    project, document = office.project(a_txt="The red file")
    office.ann.do(document, 0, "confirm", "Die rote Datei")
    older, newer = (
        office.ann.replace(project, "Datei", "Akte"),
        office.bob.replace(project, "rote", "blaue"),
    )
    assert forecast(office.ann.actor, older.id) == Forecast(0, 1, 0)
    assert undo(office.ann.actor, older.id, unpaced).changed == 0
    assert [undo(office.ann.actor, it.id, unpaced).changed for it in (newer, older)] == [1, 1]
    assert office.rows(document) == [("confirmed", "Die rote Datei")]


def test_a_project_lists_and_undoes_only_its_own_part(office):
    (first, a), (_, b) = office.project(a_txt="File"), office.project(b_txt="Files")
    for document in a, b:
        office.ann.do(document, 0, "confirm", "Datei")
    rewordings = [Rewording(it, 0, "Datei", "Akte") for it in (a, b)]
    whole = rewrites.rewrite(office.ann.actor, rewordings, "A term", "term", unpaced)
    [part] = listed(office, first)
    assert undo(office.ann.actor, part.id, unpaced).changed == part.segments == 1
    assert office.learned() == ["Akte", "Datei"]
    assert undo(office.ann.actor, whole.id, unpaced).changed == 1


@pytest.mark.parametrize("at", [3, 14, 25])
def test_a_replacement_and_its_undo_are_finished_by_a_retry_after_a_crash(office, monkeypatch, at):
    monkeypatch.setattr(rewrites, "_PART", 2)
    project, document = office.project(a_txt="\n".join(f"File {n}" for n in range(6)))
    for n in range(6):
        office.reviewer.do(document, n, "approve", f"Datei {n}")
    before, person = state(office, document), office.reviewer
    seen = searching.preview(
        person.actor.project(project), Search("Datei", "Dateien"), searching.Scope()
    ).seen
    with crashing(office.store, at) as crashed:
        person.replace(project, "Datei", "Dateien", seen=seen)
    assert crashed
    assert {it for it, _ in office.rows(document)} == {"approved"}
    done = person.replace(project, "Datei", "Dateien", seen=seen)
    assert office.rows(document) == [("approved", f"Dateien {n}") for n in range(6)]
    assert [it.segments for it in listed(office, project)] == [done.changed] == [6]

    with crashing(office.store, at) as crashed:
        undo(person.actor, done.id, unpaced)
    assert crashed
    undo(person.actor, done.id, unpaced)
    assert state(office, document) == before


def test_a_preview_counts_the_approvals_that_would_be_lost(office):
    project, document = office.project(a_txt="File")
    office.reviewer.do(document, 0, "approve", "Datei")
    asked = Search("Datei", "Akte"), searching.Scope()
    previews = (
        searching.preview(it.actor.project(project), *asked) for it in (office.ann, office.reviewer)
    )
    assert [it.approvals for it in previews] == [1, 0]


def test_a_noun_within_a_compound_loses_its_capital():
    found = Replacer(Search("Datei", "Akte"), 100).replace(
        "Die Datei, die Konfigurationsdatei", "de"
    )
    assert found == ("Die Akte, die Konfigurationsakte", 2)
