"""A tab that has been open for a while undoes nothing that was done in another."""

import re

import pytest
from playwright.sync_api import expect

from tests.editor.browser import is_save

TEXT = "Good morning.\nSee you soon.\n"


@pytest.mark.parametrize("saw_the_draft", [False, True])
def test_confirming_again_keeps_the_effort(tab, visit, server, workspace, saw_the_draft):
    document = workspace.add("Good morning.")
    stale = visit(server, workspace=workspace.name, translator="Translator B").deafen()
    if not saw_the_draft:
        stale.open(document)
    tab.open(document).press("Control+a")
    tab.type("Moin.")
    with tab.saving():
        tab.press("Control+Shift+Enter")  # It sends the draft at once.
    if saw_the_draft:
        stale.open(document)
    tab.press("Control+Shift+Digit2")
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    [before] = workspace.postedits()

    stale.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    stale.expect_text(1, "Moin.")
    stale.press("Control+Enter")
    stale.expect_state(1, "confirmed")
    [after] = workspace.postedits()
    assert (after["mt"], after["keystrokes"], after["rating"]) == ("Good morning.", 6, 2)
    assert (after["translator"], after["seconds"] >= before["seconds"]) == ("Translator A", True)


def test_unsent_work_stays_with_its_tab_until_that_closes(tab, visit, workspace):
    document = workspace.add(TEXT)
    tab.open(document).page.route(is_save, lambda route: route.abort())
    tab.confirm("Moin.")
    expect(tab.page.locator("#connection")).to_contain_text("Retrying")
    second = visit(beside=tab).open(document)
    second.expect_state(1, "suggested")
    tab.page.close()
    second.expect_state(1, "confirmed")
    assert workspace.learned() == ["Moin."]


def test_the_same_text_on_both_sides_is_no_conflict(tab, workspace):
    document = workspace.add(TEXT)
    tab.open(document).page.route(is_save, lambda route: route.abort())
    tab.write("Mo")
    expect(tab.page.locator("#connection")).to_contain_text("Retrying")
    tab.confirm("Moin.")
    workspace.change(document, 0, "save", "Moin.")
    tab.page.unroute(is_save)
    tab.expect_state(1, "confirmed")


def test_a_resolved_conflict_does_not_come_back(tab, visit, workspace):
    document = workspace.add(TEXT)
    tab.deafen().open(document)
    workspace.change(document, 0, "save", "Servus.")
    tab.write("Moin.")
    tab.expect_state(1, "conflict")
    second = visit(beside=tab).open(document)
    tab.button("Take theirs").click()
    for each in (second, tab):
        each.page.reload()
        each.expect_text(1, "Servus.")
        each.expect_state(1, "draft")


def test_settings_save_only_what_was_changed_and_trim_it(tab, visit, workspace):
    workspace.add(TEXT, "ours.txt")
    older = visit(beside=tab)
    for each in (older, tab):
        each.page.goto("/")
        each.page.locator("#settings").click()
    tab.dialog.get_by_label("Your name").fill("Translator B ")
    workspaces = tab.dialog.get_by_role("combobox", name=re.compile("^Workspace"))
    expect(workspaces).to_have_value(workspace.name)
    workspaces.select_option(label="A new workspace…")
    tab.dialog.get_by_label("Name of the new workspace").fill(f"{workspace.name} ")
    tab.button("Save").click()
    expect(tab.page.locator("#settings")).to_contain_text("Translator B")
    older.dialog.get_by_label("Theme").select_option("dark")
    older.button("Save").click()
    expect(older.page.locator("html")).to_have_attribute("data-theme", "dark")
    older.go("Open ours.txt")
    older.settle()
    older.confirm("Moin.")
    older.expect_state(1, "confirmed")
    assert workspace.postedits()[0]["translator"] == "Translator B"


def test_a_stale_post_edit_is_not_saved_over_a_change_or_a_deletion(tab, workspace):
    id = workspace.teach("Good morning.", "Guten Morgen.")
    tab.page.goto("/#/memory")
    tab.button("Edit").click()
    workspace.teach("Good morning!", "Guten Morgen!", id=id, rating=3)
    tab.dialog.get_by_label("Target").fill("Moin!")
    tab.button("Save").click()
    expect(tab.dialog.get_by_role("alert")).to_contain_text("Good morning! → Guten Morgen!")
    assert workspace.learned() == ["Guten Morgen!"]
    tab.button("Replace").click()
    expect(tab.page.locator("td.text")).to_have_text(["Good morning!", "Moin!"])
    assert workspace.postedits()[0]["rating"] == 3

    tab.button("Edit").click()
    workspace.call("DELETE", f"/postedit/{id}")
    tab.button("Save").click()
    expect(tab.dialog.get_by_role("alert")).to_contain_text("deleted meanwhile")
    assert workspace.learned() == []


def test_nor_is_a_stale_term(tab, workspace):
    term = {"source": "pump", "target": "Pumpe"}
    id = workspace.call("POST", "/glossary", json=term)["id"]
    tab.page.goto("/#/memory/terms")
    tab.button("Edit").click()
    workspace.call("POST", "/glossary", json=term | {"target": "Spritze"})
    tab.dialog.get_by_label("Target term").fill("Düse")
    tab.button("Save").click()
    expect(tab.dialog.get_by_role("alert")).to_contain_text("pump → Spritze")
    workspace.call("DELETE", f"/glossary/{id}")
    tab.button("Replace").click()
    expect(tab.dialog.get_by_role("alert")).to_contain_text("deleted meanwhile")
    assert workspace.call("GET", "/glossary")["total"] == 0
