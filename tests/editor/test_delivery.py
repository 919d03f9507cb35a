"""A project of three formats from its quote to its delivery, with two people at work at once.

One of them sees the light theme and the other the dark, and neither uses the mouse once signed in.
"""

import io
import zipfile
from pathlib import Path

import polib
import pytest
from playwright.sync_api import expect

from tests.editor.browser import violations
from tests.formats.documents.office.building import docx, paragraph, run
from tests.server.process import Server

pytestmark = pytest.mark.slow

PAGE = "<h1>Safety</h1><p>Check the pumps.</p><p>Wait <b>5</b> minutes.</p><p>Check the pumps.</p>"
FILES = {
    "guide.html": PAGE,
    "manual.docx": docx(paragraph(run("Check the pumps.")) + paragraph(run("Close the valve."))),
    "app.po": 'msgctxt "button"\nmsgid "Safety"\nmsgstr ""\n\nmsgid "%d errors"\nmsgstr ""\n',
}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def test_from_quote_to_delivery(visit, server):
    lead, translator = visit(server, theme="light"), visit(server, theme="dark")
    link = form_a_team(lead)
    start_and_quote(lead)
    translator.page.goto(link)
    translator.choose("button", "Sign in")
    translate_and_review(translator, lead)
    finish_the_other_files(translator)
    change_a_term(lead, translator)
    follow_a_new_version(lead, translator)
    delivered = check_and_deliver(lead, translator)

    assert sorted(delivered.namelist()) == ["de/app.po", "de/guide.html", "de/manual.docx"]
    assert delivered.read("de/guide.html").decode() == (
        "<h1>Sicherheit</h1><p>Prüfen Sie die Anlagen.</p><p>Warten Sie <b>8</b> Minuten.</p>"
        "<p>Prüfen Sie die Anlagen.</p>"
    )
    body = zipfile.ZipFile(delivered.open("de/manual.docx")).read("word/document.xml").decode()
    assert "Prüfen Sie die Anlagen." in body
    assert "Schließen Sie das Ventil." in body
    strings = polib.pofile(delivered.read("de/app.po").decode())
    assert [entry.msgstr for entry in strings.translated_entries()] == ["Sicherheit", "%d Fehler"]


def form_a_team(lead):
    lead.page.goto("/#/people")
    lead.choose("button", "Set up a team")
    lead.enter("Manager A")
    expect(lead.dialog).to_contain_text("This browser is signed in.")
    lead.press("Escape")
    lead.choose("button", "Invite")
    lead.enter("Translator B")
    link = lead.dialog.get_by_label("Link", exact=True).input_value()
    lead.press("Escape")
    expect(lead.page.get_by_label("Role of Translator B")).to_have_value("translator")
    assert not violations(lead)
    return link


def start_and_quote(lead):
    lead.choose("link", "Projects")
    lead.choose("button", "New project")
    lead.choose_files(FILES | {"broken.xlf": "<xliff"})
    people = {"Translator, German": "Translator B", "Reviewer, German": "Manager A"}
    for label, value in {"Name": "Pumps", "Due": "2031-03-31", **people}.items():
        lead.dialog.get_by_label(label).fill(value)
    assert not violations(lead)
    lead.press("Enter")
    expect(lead.page.locator(".notice")).to_contain_text("Not added: broken.xlf")
    expect(lead.page.locator("td.name")).to_have_text([*FILES])
    lead.choose("link", "Quote")
    expect(lead.page.locator(".quote .total td")).to_have_text(
        ["German", "18", *"60000", "12", "–"]
    )


def translate_and_review(translator, lead):
    translator.choose("link", "Open guide.html")
    lead.choose("link", "Files")
    lead.choose("link", "guide.html")
    expect(lead.page.get_by_label("Review", exact=True)).to_be_checked()
    translator.settle()
    for number, text in enumerate(["Sicherheit", "Prüfe die Pumpen."], 1):
        translator.expect_active(number)
        translator.confirm(text)
    translator.expect_active(3)
    translator.confirm('Warte <g id="1">5</g> Minuten.')
    for number in (3, 4):
        lead.expect_state(number, "confirmed")
    expect(lead.row(4).locator(".target")).to_have_text("Prüfe die Pumpen.")
    expect(translator.button("Manager A is in segment 1")).to_be_visible()

    lead.press("Control+Enter")
    lead.expect_active(2)
    lead.confirm("Prüfen Sie die Pumpen.")
    lead.expect_active(3)
    lead.expect_state(4, "approved")
    lead.press("Control+b")
    lead.type("Say Sie here too.")
    lead.press("Control+Enter")
    expect(translator.row(4).locator("del")).to_have_text("Prüfe")
    translator.expect_state(3, "rejected")
    translator.walk_to(3)
    expect(translator.row(3).locator(".comment")).to_contain_text("Say Sie here too.")
    assert not violations(translator)
    translator.choose("button", "Download")
    expect(translator.dialog).to_contain_text("Sent back, and not mended yet: 1 segment.")
    translator.press("Escape")
    translator.walk_to(3)

    translator.confirm('Warten Sie <g id="1">5</g> Minuten.')
    lead.expect_state(3, "confirmed")
    expect(lead.page.locator(".timeline ins")).to_have_text("Warten Sie")
    assert not violations(lead)
    lead.press("Control+Enter")
    translator.expect_state(3, "approved")
    expect(translator.page.locator(".comment")).to_have_count(0)


def finish_the_other_files(translator):
    translator.choose("link", "Back to the project Pumps")
    translator.choose("link", "manual.docx")
    translator.expect_state(1, "approved")  # As a repetition.
    translator.expect_active(2)
    translator.confirm("Schließen Sie das Ventil.")
    translator.expect_state(2, "confirmed")

    translator.choose("link", "Back to the project Pumps")
    translator.choose("link", "app.po")
    translator.choose("button", "Confirm exact matches")
    expect(translator.dialog).to_contain_text("1 untouched segment")
    translator.choose("button", "Confirm")
    translator.expect_state(1, "confirmed")
    translator.walk_to(2)
    translator.confirm("Fehler")
    expect(translator.page.locator(".alert")).to_contain_text("%d")
    translator.press("Control+Enter")
    translator.expect_state(2, "confirmed")

    translator.choose("link", "Back to the project Pumps")
    translator.choose("link", "guide.html")
    translator.expect_active(3)  # Where they left it.


def change_a_term(lead, translator):
    lead.choose("link", "Memory")
    lead.choose("link", "Terms")
    lead.choose("button", "Add a term")
    lead.enter("pump", "Anlage")
    lead.choose("link", "Rewrite")
    lead.choose("button", "Accept 3 rewordings")
    translator.expect_text(2, "Prüfen Sie die Anlagen.")
    translator.expect_state(2, "approved")


def follow_a_new_version(lead, translator):
    lead.choose("link", "Projects")
    lead.choose("link", "Pumps")
    lead.choose("button", "New version of guide.html")
    lead.choose_file("guide.html", PAGE.replace("5", "8"))
    lead.choose("button", "Compare")
    expect(lead.dialog).to_contain_text("3 segments unchanged, 1 changed, 0 new, 0 removed.")
    assert not violations(lead)
    lead.choose("button", "Replace")

    changed = translator.page.locator(".row.active")
    expect(changed.locator(".source ins")).to_have_text("8")
    expect(changed).to_have_attribute("data-state", "draft")
    expect(translator.field).to_be_focused()
    translator.confirm('Warten Sie <g id="1">8</g> Minuten.')
    expect(translator.page.locator(".toolbar")).to_contain_text("4 of 4 done, 3 approved")


def check_and_deliver(lead, translator):
    lead.choose("link", "Checks")
    expect(lead.page.locator(".findings .message")).to_contain_text(["%d is missing"])
    lead.choose("link", "Segment 2")
    lead.expect_active(2)
    lead.confirm("%d Fehler")
    lead.expect_state(2, "approved")
    for name in FILES:
        lead.choose("link", "Back to the project Pumps")
        lead.choose("link", name)
        lead.choose("button", "Approve all that are listed")
        expect(lead.dialog).to_contain_text("Approve 1 segment?")
        lead.choose("button", "Approve")
        expect(lead.dialog).to_have_count(0)

    translator.choose("link", "Back to the project Pumps")
    expect(translator.page.locator("td.stage")).to_have_text(["Approved"] * 3)
    assert not violations(translator)
    translator.choose("button", "Download")
    expect(translator.dialog).to_contain_text("The checks found nothing.")
    with translator.page.expect_download() as download:
        translator.choose("button", "Download")
    return zipfile.ZipFile(io.BytesIO(Path(download.value.path()).read_bytes()))
