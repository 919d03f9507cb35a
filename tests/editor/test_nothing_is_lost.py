import re

import pytest
from playwright.sync_api import expect

from tests.editor.browser import is_save
from tests.editor.workspace import Workspace
from tests.server.process import Server

TEXT = "Good morning.\nSee you soon.\n"


def test_a_draft_survives_a_reload_that_comes_before_its_save(tab, workspace):
    document = workspace.add(TEXT)
    tab.open(document)
    tab.page.route(is_save, lambda route: route.abort())
    tab.write("Guten Mor")
    tab.page.reload()
    tab.expect_text(1, "Guten Mor")
    with tab.saving():
        tab.page.unroute(is_save)
    assert workspace.segments(document)[0]["target"] == "Guten Mor"


@pytest.mark.slow
def test_confirms_outlast_a_dead_server_and_a_closed_tab(visit, tmp_path):
    with Server(tmp_path) as server:
        document = Workspace(server.http, "default").add(TEXT + "Thank you.\n")
        tab = visit(server).open(document)
        server.kill()
        tab.confirm("Guten Morgen.")
        tab.expect_state(1, "waiting")
        expect(tab.page.locator("#connection")).to_contain_text("cannot be reached")
        server.start()
        tab.expect_state(1, "confirmed")
        expect(tab.page.locator("#connection")).to_be_empty()

        server.kill()
        tab.confirm("Bis bald.")
        tab.write("Dan")
        tab.page.close()
        server.start()
        later = visit(beside=tab).open(document)
        later.expect_state(2, "confirmed")
        later.expect_text(3, "Dan")
        assert Workspace(server.http, "default").learned() == ["Guten Morgen.", "Bis bald."]


def test_a_lost_answer_stores_once_and_is_no_conflict(tab, workspace):
    def lose_answer(route):
        if route.request.post_data_json["action"] == "confirm":
            route.fetch()
            route.abort()
        else:
            route.continue_()

    tab.open(workspace.add("Good morning."))
    tab.page.route(is_save, lose_answer)
    tab.confirm("Guten Morgen.")
    expect(tab.page.locator("#connection")).to_contain_text("Retrying")
    assert workspace.learned() == ["Guten Morgen."]
    tab.confirm("Moin.")
    tab.page.unroute_all(behavior="wait")
    tab.expect_state(1, "confirmed")
    assert workspace.learned() == ["Moin."]


def test_a_fault_over_one_segment_holds_up_no_other(tab, workspace):
    tab.page.route(re.compile(r"/segments/0\b"), lambda route: route.fulfill(status=500))
    tab.page.goto(f"/#/documents/{workspace.add(TEXT)}")
    tab.expect_state(2, "suggested")
    tab.confirm("Guten Morgen.")
    tab.confirm("Bis bald.")
    tab.expect_state(2, "confirmed")
    tab.expect_state(1, "refused")
    tab.page.unroute_all(behavior="wait")
    tab.row(1).click()
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    assert workspace.learned() == ["Bis bald.", "Guten Morgen."]


def test_a_late_suggestion_does_not_overwrite_typing(tab, workspace):
    held = tab.hold("**/suggestion?*")
    with tab.page.expect_request("**/suggestion?*"):
        tab.page.goto(f"/#/documents/{workspace.add(TEXT)}")
    tab.expect_active(1)
    tab.type("Moin")
    held[0].continue_()
    tab.expect_state(2, "suggested")
    tab.expect_text(1, "Moin")


@pytest.mark.slow
def test_two_tabs_on_one_segment(tab, visit, workspace):
    document = workspace.add(TEXT)
    other = visit(beside=tab.deafen().open(document)).deafen().open(document)
    tab.confirm("Guten Morgen.")
    tab.confirm("Bis bald.")
    tab.expect_state(2, "confirmed")

    other.write("Moin.")
    other.expect_state(1, "conflict")
    expect(other.page.locator(".alert")).to_contain_text("Guten Morgen")
    other.page.reload()  # Neither text is lost while the question is open.
    other.row(1).click()
    other.expect_text(1, "Moin.")
    other.button("Keep mine").click()
    other.press("Control+Enter")
    other.expect_state(1, "confirmed")
    assert workspace.learned() == ["Bis bald.", "Moin."]

    tab.press("Control+ArrowUp")
    tab.write("Servus.")
    tab.button("Take theirs").click()
    tab.expect_text(1, "Moin.")
    tab.expect_state(1, "confirmed")


def test_a_refused_text_is_shown_and_can_be_mended(tab, workspace):
    tab.open(workspace.add("Good morning."))
    tab.write("Moin " * 4001)
    expect(tab.page.locator(".alert")).to_contain_text("20000 characters")
    tab.button("Download").click()
    tab.dialog.get_by_role("button", name="Download").click()
    expect(tab.dialog).to_contain_text("Segment 1 is not stored")
    tab.press("Escape")
    tab.field.click()
    tab.confirm("Moin.")
    tab.expect_state(1, "confirmed")


def test_a_document_deleted_elsewhere_leaves_its_text_to_be_copied(tab, workspace):
    document = workspace.add(TEXT)
    tab.open(document)
    workspace.call("DELETE", f"/projects/-/documents/{document}")
    tab.write("Moin.")
    expect(tab.page.locator(".alert.error")).to_contain_text("deleted")
    tab.expect_text(1, "Moin.")
    tab.go("Projects")
    tab.page.reload()
    tab.go("Segment 1 is not stored and needs your attention")
    tab.button("Copy").click()
    tab.button("Discard").click()
    tab.button("Paste text").click()
    tab.press("Control+v")
    expect(tab.dialog.get_by_label("Text")).to_have_value("Moin.")
    expect(tab.page.locator("#connection")).to_be_empty()
