"""The sample, the memory, the dashboard, and the accessibility of every view."""

import csv
import re

import pytest
from playwright.sync_api import expect

from redraft.language.demo import STARTER_LANGUAGES
from tests.editor.browser import violations


def test_the_second_segment_of_the_sample_gains_from_the_first(tab, workspace):
    tab.page.goto("/")
    tab.button("Try the sample").dblclick()
    tab.expect_state(2, "suggested")
    assert len(workspace.call("GET", "/projects/-/documents")) == 1
    expect(tab.row(1)).to_contain_text(STARTER_LANGUAGES["de"])
    tab.confirm(STARTER_LANGUAGES["de"])
    tab.expect_state(2, "updated")
    expect(tab.field).to_contain_text(re.compile("Gießplan.*Gewächshaus"))
    expect(tab.panel).to_contain_text("Segment 1")


def test_the_memory_of_post_edits(tab, workspace):
    tab.page.goto("/#/memory")
    tab.button("Import").click()
    rows = "".join(f"Valve {n} is open.\tVentil {n} ist offen.\n" for n in range(60))
    tab.choose_file("valves.tsv", rows)
    tab.dialog.get_by_role("button", name="Import").click()
    tab.button("Older").click()
    expect(tab.page.locator(".pager")).to_contain_text("51–60 of 60")

    tab.button("Edit").last.click()  # Saving and reloading keep the place.
    tab.dialog.get_by_label("Target").fill("Ventil 0 ist zu.")
    tab.button("Save").click()
    expect(tab.page.locator("tbody tr").last).to_contain_text("Ventil 0 ist zu.")
    expect(tab.page.locator(".pager")).to_contain_text("51–60 of 60")
    tab.page.reload()
    expect(tab.page.locator(".pager")).to_contain_text("51–60 of 60")

    tab.page.get_by_role("searchbox").fill(" valve 17 is open. ")
    expect(tab.page.locator("tbody tr")).to_have_count(1)
    tab.button("Edit").click()
    tab.dialog.get_by_label("Target").fill("Ventil 17\u00a0ist auf. ")
    tab.button("Save").click()
    expect(tab.page.locator("tbody")).to_contain_text("ist auf.")
    tab.button("Export").click()
    _, tmx = tab.receive(tab.dialog.get_by_role("button", name="Export").click)
    assert (tmx.count("<tu "), "Ventil 17\u00a0ist auf. <" in tmx) == (60, True)

    tab.button("Delete").click()
    tab.dialog.get_by_role("button", name="Delete").click()
    expect(tab.page.get_by_text("Nothing found.")).to_be_visible()
    assert len(workspace.postedits()) == 59


def test_the_memory_of_terms(tab, workspace):
    tab.page.goto("/#/memory/terms")
    tab.button("Add a term").click()
    tab.type("pump")
    tab.press("Tab")
    tab.type("Pumpe\n")
    tab.button("Edit").click()
    tab.dialog.get_by_label("Source term").fill("water pump")
    tab.press("Enter")
    expect(tab.page.locator("td.text")).to_have_text(["water pump", "Pumpe"])
    tab.button("Export").click()
    _, table = tab.receive(tab.dialog.get_by_role("button", name="Export").click)
    [term] = csv.DictReader(table.lstrip("\ufeff").splitlines())
    assert (term["source"], term["target"]) == ("water pump", "Pumpe")
    tab.button("Delete").click()
    tab.dialog.get_by_role("button", name="Delete").click()
    expect(tab.page.locator("td")).to_have_count(0)
    assert workspace.call("GET", "/glossary")["total"] == 0


def test_a_term_replaces_another_only_after_a_question(tab, workspace):
    for source, target in [("pump", "Pumpe"), ("valve", "Ventil")]:
        term = {"source": source, "target": target, "note": f"On the {source}"}
        workspace.call("POST", "/glossary", json=term)
    tab.page.goto("/#/memory/terms")
    tab.button("Add a term").click()
    tab.dialog.get_by_label("Source term").fill("pump ")
    tab.dialog.get_by_label("Target term").fill("Spritze")
    tab.button("Add").dblclick()
    expect(tab.dialog.get_by_role("alert")).to_contain_text("pump → Pumpe")
    tab.button("Cancel").click()

    tab.page.get_by_role("row", name="valve").get_by_label("Edit").click()
    tab.dialog.get_by_label("Source term").fill("pump")
    tab.button("Save").click()
    expect(tab.dialog.get_by_role("alert")).to_contain_text("pump → Pumpe")
    assert workspace.call("GET", "/glossary")["total"] == 2
    tab.button("Replace").click()
    expect(tab.page.locator("td.text")).to_have_text(["pump", "Ventil"])
    assert workspace.call("GET", "/glossary")["items"][0]["note"] == "On the valve"


def test_the_dashboard(tab, workspace):
    workspace.teach("a b c d", "w x y z", mt="w x q q", seconds=8, translator="A")
    workspace.teach("e f g h", "s t u v", mt="s t u v", seconds=4, translator="B")
    tab.page.goto("/#/dashboard")
    figures = tab.page.locator(".figures dd")
    expect(figures).to_have_text(["2", "8", "12 s", "25%", "2,400", "–"])
    expect(tab.page.get_by_role("img", name="Edit rate: from 50% at first to 0%")).to_be_visible()
    tab.page.get_by_label("Translator").select_option(label="B")
    expect(figures).to_have_text(["1", "4", "4 s", "0%", "3,600", "–"])
    tab.page.reload()
    expect(figures).to_have_text(["1", "4", "4 s", "0%", "3,600", "–"])
    expect(tab.page.get_by_label("Translator").locator(":checked")).to_have_text("B")

    tab.page.route("**/statistics?*", lambda route: route.abort(), times=1)
    tab.page.get_by_label("Translator").select_option(label="A")
    expect(tab.page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(figures).to_have_count(0)
    tab.button("Try again").click()
    expect(figures).to_have_text(["1", "4", "8 s", "50%", "1,800", "–"])


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(visit, server, workspace, theme):
    tab = visit(server, workspace=workspace.name, theme=theme)
    tab.page.goto("/")
    tab.button("Paste text").click()
    assert not violations(tab)
    tab.press("Escape")
    assert not violations(tab)

    workspace.call("POST", "/glossary", json={"source": "pump", "target": "Pumpe"})
    tab.open(workspace.add("The red pump stops.\nThe red pump %s stops.\nThe red pump leaks.\n"))
    tab.expect_state(3, "suggested")
    tab.confirm("Die rote Pumpe stoppt.")
    tab.expect_state(3, "updated")
    tab.confirm("Die rote Anlage stoppt.")
    expect(tab.page.locator(".alert")).to_be_visible()
    assert not violations(tab)
    for link, ready in [("Memory", "td"), ("Dashboard", ".chart"), ("Projects", "td .progress")]:
        tab.page.get_by_role("link", name=link).click()
        expect(tab.page.locator(ready).first).to_be_visible()
        assert not violations(tab)


def test_the_memory_learns_from_a_document_and_its_translation(tab):
    pages = {
        "guide-de.html": "<h1>Pump 200</h1><p>Open valve 7. Then wait 10 seconds.</p>",
        "b.md": "# Pumpe 200\n\nVentil 7 öffnen. Dann 10 Sekunden warten.\n",
    }
    tab.page.goto("/#/memory")
    tab.button("Import").click()
    for field, (name, text) in zip(
        tab.dialog.locator("[type=file]").all(), pages.items(), strict=True
    ):
        field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    tab.dialog.get_by_role("button", name="Import").click()
    row = tab.page.get_by_role("row", name="Open valve 7.")
    expect(row.locator("td.text")).to_have_text(["Open valve 7.", "Ventil 7 öffnen."])
