"""A phone, and a laptop at 200% zoom."""

import re

import pytest
from playwright.sync_api import expect

from tests.editor.browser import is_save

NAME = "Quarterly_maintenance_report_for_the_northern_pumping_station_" * 2 + ".txt"
LINE = "Before you start the pump, check that every valve on the intake side is fully open.\n"

pytestmark = pytest.mark.parametrize("size", [(640, 400), (390, 700)], ids=str)


@pytest.fixture
def tab(tab, size):
    tab.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    return tab


def overflowing(tab):
    """The elements that are cut off or scroll sideways, other than labels that end in `…`."""
    script = """() => [...document.querySelectorAll(
            "html, main, .sheet, .grid, dialog, #connection")]
        .filter((it) => it.scrollWidth > it.clientWidth
            || it.getBoundingClientRect().right > innerWidth)
        .map((it) => it.cloneNode().outerHTML)"""
    return tab.page.evaluate(script)


def test_the_active_segment_and_the_warning_are_in_sight(tab, workspace):
    lines = "".join(f"{letter}: {LINE}" for letter in "ABCDEFGHI")
    tab.open(workspace.add(lines, NAME)).page.route(is_save, lambda route: route.abort())
    for number in range(2, 6):
        tab.confirm("Vor dem Start der Pumpe alle Ventile der Saugseite ganz öffnen.")
        tab.expect_active(number)
        tab.settle()
        expect(tab.page.locator("#connection")).to_contain_text("cannot be reached")
        for part in (tab.row(number).locator(".source"), tab.field, tab.button("Confirm")):
            expect(part).to_be_in_viewport(ratio=0.95)
    assert not overflowing(tab)


def test_lists_and_dialogs_fit(tab, workspace):
    document = workspace.add(LINE, NAME)
    workspace.change(document, 0, "confirm", "Ventile öffnen.", mt="Ventile", seconds=3)
    pages = [
        ("Projects", "#/", ["New project", "Paste text", f"Delete {NAME}"]),
        ("Memory", "#/memory", ["Edit", "Import", "Undo an import"]),
        ("Dashboard", "#/dashboard", []),
        (NAME, f"#/documents/{document}", ["Download", "Add a term", "Keyboard shortcuts"]),
    ]
    for title, address, buttons in pages:
        tab.page.goto(f"/{address}")
        name = tab.page.locator("td, h1").filter(has_text=NAME)
        expect(tab.page).to_have_title(re.compile(title))
        assert name.bounding_box()["width"] > 70
        assert not overflowing(tab), address
        for button in buttons:
            tab.button(button).click()
            assert not overflowing(tab), button
            tab.press("Escape")
