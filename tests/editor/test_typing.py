"""The caret, the keys and undo do what a typist expects."""

import re

from playwright.sync_api import expect

TEXT = "The red pump stops.\nThe red pump starts.\n"


def test_the_caret_returns_after_every_dialog(tab, workspace):
    tab.open(workspace.add(TEXT))
    tab.write("<>")
    tab.press("ArrowLeft")
    openers = [
        lambda: tab.press("Control+g"),
        lambda: tab.press("F1"),
        tab.button("Download").click,
        tab.page.locator("#settings").click,
    ]
    for letter, open_dialog in zip("abcd", openers, strict=True):
        open_dialog()
        tab.press("Escape")
        tab.type(letter)
    tab.press("Control+g")
    tab.button("Cancel").click()
    tab.type("e")
    tab.press("Control+g")
    tab.enter("valve", "Ventil")
    expect(tab.dialog).to_have_count(0)
    tab.type("f")
    tab.expect_text(1, "<abcdef>")


def test_tab_stays_in_the_field_until_escape(tab, workspace):
    tab.open(workspace.add(TEXT))
    tab.page.route("**/translate?*", lambda route: route.abort())
    tab.write("Die")
    tab.press("Escape")
    tab.type(" rote")
    tab.press("Tab")
    tab.type(" Pumpe")
    tab.expect_text(1, "Die rote Pumpe")
    tab.press("Escape")
    tab.press("Tab")
    expect(tab.button("1: Useless")).to_be_focused()


def test_a_double_click_confirms_one_segment(tab, workspace):
    lines = "".join(f"The red pump {number} starts.\n" for number in range(60))
    tab.page.goto(f"/#/documents/{workspace.add(lines)}/30")
    tab.expect_state(33, "suggested")
    for _ in range(2):  # From here on, the grid scrolls each Confirm to where the last one was.
        tab.press("Control+ArrowDown")
    tab.button("Confirm").dblclick()
    tab.expect_state(32, "confirmed")
    tab.expect_active(33)
    assert len(workspace.postedits()) == 1


def test_a_suggestion_waits_while_some_of_it_is_selected(tab, workspace):
    tab.open(workspace.add("a valve\nvalve now\nlast valve"))
    tab.expect_state(3, "suggested")
    held = tab.hold("**/segments/1/suggestion?*")
    workspace.call("POST", "/glossary", json={"source": "valve", "target": "Absperrventil"})
    with tab.page.expect_request("**/segments/1/suggestion?*"):
        tab.confirm("ein Absperrventil")
    tab.press("Control+Shift+ArrowLeft")
    held[0].continue_()
    tab.expect_state(3, "updated")
    assert tab.selected() == "now"
    tab.type("jetzt")
    tab.expect_text(2, "valve jetzt")


def test_undo_outlasts_leaving_and_ends_at_an_untouched_segment(tab, workspace):
    document = workspace.add(TEXT)
    tab.open(document)
    with tab.saving():
        tab.type("x")
    tab.press("Control+ArrowDown")
    tab.press("Control+ArrowUp")
    with tab.saving():
        tab.press("Control+z")
    tab.expect_state(1, "suggested")
    assert workspace.segments(document)[0]["state"] == "new"
    tab.press("Control+Shift+z")
    tab.expect_text(1, "The red pump stops.x")

    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    tab.press("Control+ArrowUp")
    tab.type("y")
    tab.press("Control+z")
    tab.expect_state(1, "confirmed")
    tab.press("Control+z")  # What the engine has learned does not become untouched.
    tab.expect_state(1, "draft")


def test_a_new_term_changes_the_completion(tab, workspace):
    tab.open(workspace.add("The red pump stops."))
    tab.write("Die ")
    expect(tab.field).to_have_attribute("data-completion", re.compile("pump"))
    tab.press("Control+g")
    tab.enter("pump", "Spritze")
    expect(tab.field).to_have_attribute("data-completion", re.compile("Spritze"))


def test_an_untouched_segment_keeps_its_rating(tab, workspace):
    tab.open(workspace.add(TEXT))
    with tab.saving():
        tab.press("Control+Shift+Digit2")
    tab.page.reload()
    tab.expect_state(1, "suggested")
    expect(tab.button("2: Needed much work")).to_have_attribute("aria-pressed", "true")
    tab.confirm("Die rote Pumpe stoppt.")
    tab.expect_state(1, "confirmed")
    assert workspace.postedits()[0]["rating"] == 2
