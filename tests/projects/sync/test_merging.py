import copy
import json

import pytest

from redraft.projects.segments import history, recutting
from redraft.projects.sync.lock import join_lock, read_records, split_lock, write_records
from redraft.text.errors import InputError
from tests.projects.sync.checkout import Checkout
from tests.projects.sync.layouts import as_po


@pytest.fixture
def app(office):
    app = Checkout(office, "json", '{"a": "Open", "b": "Close"}', '{"a": "Auf"}')
    app.sync()
    return app


def texts(app):
    return list(json.loads(app.target).values())


def test_the_first_run_keeps_and_learns_what_is_there(app, office):
    assert (texts(app), app.states()) == (["Auf", "~Close"], ["reviewed", "machine"])
    assert office.rows(app.document) == [("confirmed", "Auf"), ("draft", "~Close")]
    assert office.learned() == ["Auf"]


def test_a_hand_edit_is_a_post_edit(app, office):
    app.edit("~Close", "Zu")
    assert app.check() == []
    assert app.sync().counts == {"learned": 1}
    assert (texts(app), app.states()) == (["Auf", "Zu"], ["reviewed"] * 2)
    assert [it.mt for it in office.postedits().values() if it.target == "Zu"] == ["~Close"]


@pytest.mark.parametrize(
    ("action", "text"), [("confirm", "Zu"), ("approve", "Zu"), ("confirm", "~Close")]
)
def test_what_is_confirmed_comes_back(app, action, text):
    app.review("Close", text, action)
    assert app.check() == [("b", "reviewed")]
    app.sync()
    assert (texts(app), app.states()) == (["Auf", text], ["reviewed"] * 2)


def test_a_draft_neither_comes_back_nor_is_overwritten(app, office):
    app.review("Close", "Z", "save", mt="~Close")
    app.review("Open", action="reject", comment="Too short.")
    app.sync()
    assert texts(app) == ["Auf", "~Close"]
    assert office.rows(app.document) == [("rejected", "Auf"), ("draft", "Z")]


@pytest.mark.parametrize(("prefer", "winner"), [("git", "Zu"), ("server", "Schließen")])
def test_a_change_on_both_sides_stays_on_both_until_one_is_chosen(app, office, prefer, winner):
    app.edit("~Close", "Zu")
    app.review("Close", "Schließen")
    [note] = app.sync().notes
    assert (note.key, "'Zu'" in note.message, "'Schließen'" in note.message) == ("b", True, True)
    assert (texts(app)[1], office.rows(app.document)[1][1]) == ("Zu", "Schließen")
    assert app.check() == [("b", "conflict")]
    comments = [
        it.comment
        for it in history.entries(office.ann.actor.document(app.document), 1)
        if it.comment
    ]
    assert comments == ["The repository has another translation: Zu"]
    app.sync(prefer=prefer)
    assert (texts(app)[1], office.rows(app.document)[1]) == (winner, ("confirmed", winner))


def test_a_review_that_was_never_committed_is_not_lost(app):
    app.review("Open", "Öffnen")
    copy.copy(app).sync()  # As for a pull request that no one merges.
    stale = copy.copy(app)
    stale.sync()
    assert texts(stale)[0] == "Öffnen"
    app.edit("Auf", "Offen")
    assert app.sync().counts == {"conflicts": 1}


def test_an_edit_that_a_merge_brings_follows_what_the_branch_has_had(app, office):
    app.review("Open", "Öffnen")
    app.sync()
    branch = copy.copy(app)
    branch.project = "Branch"
    branch.sync()
    assert office.learned() == ["Öffnen"]  # Once, though two projects have it.
    branch.edit("Öffnen", "Offen")
    branch.sync()
    app.target, app.lock = branch.target, branch.lock
    assert app.sync().notes == []
    assert office.rows(app.document)[0] == ("confirmed", "Offen")


def test_a_text_that_the_format_respells_is_no_conflict(office):
    app = Checkout(office, "arb", '{"a": "The {name}"}')
    app.sync()
    app.review("The {name}", " L'{name}")
    assert app.sync().counts == {"pulled": 1}
    app.review("The {name}", "Un {name}")
    app.sync()
    assert texts(app) == ["Un {name}"]


def test_a_sync_that_was_stopped_before_its_lock_teaches_no_machine_text(app, office):
    lock, app.source = app.lock, '{"a": "Open now", "b": "Close", "c": "Stop"}'
    app.sync()
    app.lock = lock
    app.sync()
    assert (app.states(), office.learned()) == (["machine"] * 3, ["Auf"])


def test_a_source_and_its_translation_may_change_together(app):
    app.source = app.source.replace("Open", "Open it")
    app.edit("Auf", "Mach auf")
    assert [(it.key, it.kind) for it in app.sync().notes] == [("a", "edited")]
    assert (texts(app)[0], app.states()[0]) == ("Mach auf", "reviewed")


def test_only_reviewed_text_is_written_on_request(app, office):
    app.source = '{"a": "Open it", "b": "Close", "c": "Stop"}'
    app.sync(reviewed_only=True)
    assert (texts(app), app.states()) == (["~Close"], ["waiting", "machine", "waiting"])
    assert [text for _, text in office.rows(app.document)] == ["~Open it", "~Close", "~Stop"]


def test_a_threshold_keeps_doubtful_text_for_the_reviewer(office):
    app = Checkout(office, "json", '{"a": "Open", "b": "Close"}')
    app.sync(max_edit_rate=0.4)
    assert (texts(app), app.check(max_edit_rate=0.4)) == (["~Open"], [])
    assert office.rows(app.document) == [("draft", "~Open"), ("draft", "~Close")]
    assert app.check() == [("b", "missing")]
    app.sync(max_edit_rate=0.5)
    assert texts(app) == ["~Open", "~Close"]


def test_a_file_that_is_filled_with_its_source_is_translated(office):
    source = {"a": "Open the door", "b": "Shut the door", "c": "Lock the door", "d": "OK"}
    app = Checkout(office, "json", json.dumps(source), json.dumps(source))
    app.sync()
    assert texts(app) == ["~Open the door", "~Shut the door", "~Lock the door", "OK"]


def test_taking_off_the_mark_of_machine_text_is_a_review(office):
    app = Checkout(office, "po", as_po({"a": ("Open", ""), "b": ("Close", "")}))
    app.sync()
    app.target = app.target.replace("#, fuzzy\n", "", 1)
    app.review("Close")
    app.sync()
    assert ("#, fuzzy\nmsgctxt" in app.target, office.learned()) == (False, ["~Close", "~Open"])


def test_a_hand_edit_in_markdown_is_found_beside_other_changes(office):
    app = Checkout(office, "md", "# Pump\n\nOpen it. Then wait.\n\nShut it.\n")
    app.sync()
    app.edit("~Open it. Then wait.", "Öffnen und warten.\n\n> Vorsicht")
    app.source = "# Pump\n\nFirst.\n\nOpen it. Then wait.\n"
    app.sync()
    assert app.target == "# ~Pump\n\n~First.\n\nÖffnen und warten.\n\n> Vorsicht\n"
    assert [(it.source, it.target) for it in office.postedits().values()] == [
        ("Open it. Then wait.", "Öffnen und warten.")
    ]
    with pytest.raises(InputError, match="follows a repository"):
        recutting.split(office.ann.actor.document(app.document), 1, 9)


@pytest.mark.parametrize(
    ("suffix", "source"), [("json", '{"a": "One"}'), ("md", "One\n"), ("yml", "en:\n  a: One\n")]
)
def test_a_source_may_have_no_strings_for_a_while(office, suffix, source):
    app = Checkout(office, suffix)
    for app.source in ("{}" * (suffix == "json"), source) * 2:
        app.sync()
        assert app.target.strip(" {}\n") == app.source.replace("One", "~One").replace(
            "en:", "de:"
        ).strip("{}\n")


def test_strays_are_kept_until_they_are_pruned(app):
    app.edit('"a"', '"old": "Alt", "a"')
    assert [it.kind for it in app.sync().notes] == ["stray"]
    app.sync(prune=True)
    assert texts(app) == ["Auf", "~Close"]


def test_a_check_names_what_is_amiss(office):
    app = Checkout(office, "json", '{"a": "Hi {name}", "b": "Two", "c": "Three"}')
    app.sync()
    app.source = '{"a": "Hi {name}", "b": "Twice", "d": "Four"}'
    app.edit("~Hi {name}", "Hallo")
    assert app.check() == [
        ("b", "outdated"),
        ("d", "missing"),
        ("c", "gone"),
        ("a", "placeholders"),
    ]


def test_a_lock_with_a_conflict_is_read_and_mended(app):
    mended, (first, second) = app.lock, app.lock.split("\n\n")
    other = "00000000 11111111 reviewed b\n"
    app.lock = (
        f"{first}\n<<<<<<< ours\n{other}||||||| base\n{other}=======\n{second}>>>>>>> theirs\n"
    )
    app.sync()
    assert app.lock == mended


def test_any_key_survives_the_lock():
    [plain] = read_records("00000000 - waiting a")
    records = [
        plain._replace(name=it) for it in ("a b", " 1", "Name: ", 'a"\n[de] b', "\u2028", "")
    ]
    text = join_lock({("de", "a b.json"): write_records(records)}).replace("\n", "\r\n")
    assert read_records(split_lock(text)["de", "a b.json"]) == records
