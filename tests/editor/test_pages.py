"""The sample, the memory, the dashboard, signing in, and the accessibility of every view."""

import csv
import re
from contextlib import closing

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from redraft.server.editor.sample import FIRST_SEGMENT
from redraft.store.keys import Keys, Rights
from redraft.store.store import Store
from tests.editor.workspace import Workspace
from tests.server.process import Server


def test_the_second_segment_of_the_sample_gains_from_the_first(tab):
    tab.page.goto("/")
    tab.button("Try the sample").click()
    tab.expect_state(2, "suggested")
    expect(tab.row(1)).to_contain_text(FIRST_SEGMENT["de"])
    tab.confirm(FIRST_SEGMENT["de"])
    tab.expect_state(2, "updated")
    expect(tab.field).to_contain_text(re.compile("Gießplan.*Gewächshaus"))
    expect(tab.panel).to_contain_text("Segment 1")


def test_the_memory_of_post_edits(tab, workspace):
    tab.page.goto("/#/memory")
    tab.button("Import").click()
    rows = "".join(f"Valve {n} is open.\tVentil {n} ist offen.\n" for n in range(60))
    file = {"name": "valves.tsv", "mimeType": "text/plain", "buffer": rows.encode()}
    tab.dialog.get_by_label("File").set_input_files(file)
    tab.dialog.get_by_role("button", name="Import").click()
    tab.button("Older").click()
    expect(tab.page.locator(".pager")).to_contain_text("51–60 of 60")

    tab.page.get_by_role("searchbox").fill("ventil 17")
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


def test_the_dashboard(tab, workspace):
    workspace.teach("a b c d", "w x y z", mt="w x q q", seconds=8, translator="A")
    workspace.teach("e f g h", "s t u v", mt="s t u v", seconds=4, translator="B")
    tab.page.goto("/#/dashboard")
    figures = tab.page.locator(".figures dd")
    expect(figures).to_have_text(["2", "8", "12 s", "25%", "2,400", "–"])
    expect(tab.page.get_by_role("img", name="Edit rate: from 50% at first to 0%")).to_be_visible()
    tab.page.get_by_label("Translator").select_option(label="B")
    expect(figures).to_have_text(["1", "4", "4 s", "0%", "3,600", "–"])


def test_signing_in(visit, tmp_path):
    with Server(tmp_path) as server, closing(Store(tmp_path / "redraft.db")) as store:
        for name in ("ours", "theirs"):
            Workspace(server.http, name).add("Good morning.", f"{name}.txt")
        keys = Keys(store.database)
        weak, good = keys.create("ours", Rights.TRANSLATE), keys.create("ours")
        tab = visit(server, workspace="theirs")
        tab.page.goto("/")
        for key, refusal in [("rd_wrong", "unknown or revoked"), (weak, "postedit rights")]:
            tab.page.get_by_label("API key").fill(key)
            tab.press("Enter")
            expect(tab.page.get_by_role("alert")).to_contain_text(refusal)
        assert not violations(tab)
        tab.page.get_by_label("API key").fill(good)
        tab.press("Enter")
        expect(tab.page.locator("td a")).to_have_text(["ours.txt"])
        tab.page.locator("td a").click()
        tab.settle()

        keys.revoke(good)  # Work that is done meanwhile waits for the next key.
        tab.confirm("Guten Morgen.")
        expect(tab.page.locator("#connection")).to_contain_text("revoked")
        tab.page.reload()
        tab.page.get_by_label("API key").fill(keys.create("ours"))
        tab.press("Enter")
        tab.expect_state(1, "confirmed")
        assert tab.download()[1] == "Guten Morgen."
        tab.page.locator("#settings").click()
        tab.button("Sign out").click()
        expect(tab.page.get_by_role("heading", name="Sign in")).to_be_visible()


def violations(tab):
    found = Axe().run(tab.page).response["violations"]
    return [(it["id"], [node["html"] for node in it["nodes"]]) for it in found]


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
    for link, ready in [("Memory", "td"), ("Dashboard", ".chart"), ("Documents", "td .progress")]:
        tab.page.get_by_role("link", name=link).click()
        expect(tab.page.locator(ready).first).to_be_visible()
        assert not violations(tab)
