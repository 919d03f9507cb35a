"""Terms' details, the form of address, and previewing and undoing an import."""

import re

from playwright.sync_api import expect

from tests.editor.browser import violations


def test_a_term_has_a_rule_variants_and_a_note(tab, workspace):
    tab.page.goto("/#/memory/terms")
    tab.button("Add a term").click()
    for label, text in {
        "Source term": "pump",
        "Target term": "Pumpe",
        "Also allowed": "Aggregat\n",
        "Note": "Not <b>a shoe</b>",
    }.items():
        tab.dialog.get_by_label(label).fill(text)
    assert not violations(tab)
    tab.button("Add").click()
    expect(tab.page.locator("td.quiet")).to_contain_text("Also: AggregatNot <b>a shoe</b>")

    tab.button("Add a term").click()
    tab.dialog.get_by_label("Rule").select_option("forbidden")
    tab.dialog.get_by_label("Target term").fill("Spritze")
    tab.button("Add").click()
    expect(tab.page.get_by_role("row", name="Spritze")).to_contain_text("forbidden")

    tab.open(workspace.add("The pump stops."))
    tab.write("Das Aggregat stoppt.")
    entry = tab.panel.locator("button.term")
    expect(entry).to_contain_text("Not <b>a shoe</b>")
    expect(entry).not_to_contain_text("missing")


def test_confirming_warns_of_a_forbidden_word_but_not_of_its_letters(tab, workspace):
    workspace.call("POST", "/glossary", json={"source": "", "target": "Akte", "forbidden": True})
    tab.open(workspace.add("The files."))
    tab.confirm("Die Akten.")
    expect(tab.page.locator(".alert")).to_contain_text("The term “Akte” is forbidden.")
    tab.confirm("Der Charakter.")
    tab.expect_state(1, "confirmed")


def test_the_form_of_address_is_the_workspaces(tab, workspace):
    tab.page.goto("/")
    tab.page.locator("#settings").click()
    tab.dialog.get_by_label("Form of address").select_option("informal")
    with tab.page.expect_navigation():
        tab.button("Save").click()
    assert workspace.call("GET", "/preferences") == {"address": "informal"}
    tab.page.locator("#settings").click()
    expect(tab.dialog.get_by_label("Form of address")).to_have_value("informal")


def test_an_import_is_previewed_and_undone(tab, workspace):
    workspace.call("POST", "/glossary", json={"source": "valve", "target": "Klappe"})
    tab.page.goto("/#/memory/terms")
    tab.button("Import").click()
    tab.choose_file("terms.csv", b"\x89PNG\r\n\xff")
    tab.button("Preview").click()
    alert = tab.dialog.get_by_role("alert")
    expect(alert).to_have_text("terms.csv: is a PNG image, not text.")

    tab.choose_file("terms.csv", "Ours,Definition,Theirs\nvalve,It opens.,Ventil\n")
    tab.button("Preview").click()
    tab.dialog.get_by_label("Source column").select_option(label="Ours")
    tab.dialog.get_by_label("Target column").select_option(label="Theirs")
    tab.button("Preview").click()
    expect(alert).to_contain_text("Ours (source), Definition (note), Theirs (target)")
    expect(alert).to_contain_text("valve → Ventil, in place of Klappe")
    assert not violations(tab)
    tab.dialog.get_by_role("button", name="Import").click()
    expect(tab.page.locator("td.text")).to_have_text(["valve", "Ventil"])

    tab.button("Undo an import").click()
    expect(tab.dialog).to_contain_text(re.compile(r"terms.csv \d+:\d\d.* · English → German"))
    tab.dialog.get_by_label("terms.csv").check()
    tab.button("Undo").click()
    expect(tab.page.locator("td.text")).to_have_text(["valve", "Klappe"])


def test_an_import_asks_once_for_a_code_page(tab):
    tab.page.goto("/#/memory/terms")
    tab.button("Import").click()
    tab.choose_file("terms.csv", "en,de\ndoor,Tür\n".encode("cp1252"))
    tab.button("Preview").click()
    expect(tab.page.get_by_role("list", name="Preview")).to_have_text("door,Tür")
    tab.button("Use this encoding").click()
    expect(tab.dialog.get_by_role("alert")).to_contain_text("door → Tür")
    tab.dialog.get_by_role("button", name="Import").click()
    expect(tab.page.locator("td.text")).to_have_text(["door", "Tür"])
