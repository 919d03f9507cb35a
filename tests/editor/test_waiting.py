"""What the translator waits for goes first, and nothing is asked for that would come too late."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.editor.browser import is_save

TEXT = "a valve\nvalve now\nlast valve"


def opened(tab, workspace):
    """With all its suggestions. Returns a list that gets the end of each later request's path."""
    tab.open(workspace.add(TEXT))
    tab.expect_state(3, "suggested")
    asked = []
    tab.page.on("request", lambda it: asked.extend(re.findall(r"/segments/([^?]*)", it.url)))
    return asked


def add_term(workspace, target):
    workspace.call("POST", "/glossary", json={"source": "valve", "target": target})


def stop_the_clock(tab):
    tab.page.clock.pause_at(datetime.now() + timedelta(hours=1))


def test_nothing_is_translated_or_matched_until_a_confirmation_is_learned(tab, workspace):
    document = workspace.add("\n".join(f"valve {'x' * n}" for n in range(1, 60)))
    tab.page.goto(f"/#/documents/{document}/30")
    tab.expect_state(33, "suggested")
    held, asked = [], []
    tab.page.route(is_save, lambda route: held.append(route), times=1)
    tab.page.on("request", lambda it: held and asked.append(it.url.partition("?")[0]))
    with tab.page.expect_request(lambda it: is_save(it.url)):
        tab.press("Control+Enter")
    tab.expect_active(31)
    with tab.page.expect_response("**/segments/30/findings?*"):  # After half a second.
        pass
    assert not [it for it in asked if it.endswith(("/suggestion", "/segments/30/matches"))]
    with tab.page.expect_request("**/suggestion?*") as first:
        held[0].continue_()
    assert "/segments/30/" in first.value.url
    tab.expect_state(34, "suggested")
    assert sum(it.endswith("/segments/30/matches") for it in asked) == 1


def test_the_next_suggestion_overtakes_one_that_is_under_way(tab, workspace):
    opened(tab, workspace)
    held = tab.hold("**/segments/2/suggestion?*")
    add_term(workspace, "Hahn")
    with tab.page.expect_request("**/segments/2/suggestion?*"):
        tab.confirm("ein Hahn")
    tab.expect_text(2, "Hahn now")
    old = held[0].fetch()
    add_term(workspace, "Schieber")
    tab.confirm("Schieber jetzt")
    expect(tab.target(3)).to_contain_text("Schieber")
    with tab.page.expect_request(lambda it: "/translate?" in it.url) as prepared:
        held[0].fulfill(response=old)
    assert "Schieber" in prepared.value.post_data_json["prefix"]
    expect(tab.target(3)).to_contain_text("Schieber")


def test_the_server_is_got_ready_to_complete_before_any_key(tab, workspace):
    with tab.page.expect_request("**/translate?*") as prepared:
        tab.open(workspace.add(TEXT))
    assert prepared.value.post_data_json["text"] == "a valve"


def test_rows_further_down_wait_for_a_pause_in_typing(tab, workspace):
    tab.fake_clock()
    asked = opened(tab, workspace)
    stop_the_clock(tab)
    with tab.page.expect_response("**/translate?*"):
        tab.write("ein ")
    with tab.page.expect_response("**/segments/0/suggestion?*"):
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    with tab.page.expect_response("**/translate?*"):
        tab.write("der ")
    assert "1/suggestion" not in asked
    with tab.page.expect_request("**/segments/1/suggestion?*"):
        tab.page.clock.resume()


def test_a_full_stop_is_checked_and_a_confirmation_sent_without_any_delay(tab, workspace):
    tab.fake_clock()
    opened(tab, workspace)
    stop_the_clock(tab)
    with tab.page.expect_response("**/segments/0/findings?*"):
        tab.write("ein Ventil.")
    with tab.saving("ein Ventil."):
        tab.press("Control+Enter")
