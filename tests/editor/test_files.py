"""Files on their way in and out."""

import gzip
import re
import shutil
import subprocess
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from redraft.store.store import Store
from tests.editor.browser import PATIENCE

PO = """msgid ""
msgstr ""
"Project-Id-Version: app\\n"
"PO-Revision-Date: 2026-01-01 00:00+0000\\n"
"Last-Translator: none\\n"
"Language-Team: none\\n"
"Language: de\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

#, c-format
msgid "Folder %s contains %d files."
msgstr ""
"""
PRETRANSLATED = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="guide" source-language="en" target-language="de" datatype="html"><body>
<trans-unit id="a"><source>The pump stops</source>
<target state="needs-review-translation" state-qualifier="mt-suggestion">Die Pumpe hält an</target>
</trans-unit><trans-unit id="b"><source>Wait</source>
<target state="needs-review-translation" state-qualifier="mt-suggestion">Warten</target>
</trans-unit></body></file></xliff>"""


def open_file(tab, name, content):
    tab.page.goto("/")
    tab.button("New project").click()
    tab.choose_file(name, content)
    tab.button("Create").click()


def msgfmt(po):
    command = ["msgfmt", "-c", "--statistics", "-o", "-", "-"]
    return subprocess.run(command, input=po.encode(), capture_output=True, env={"LC_ALL": "C"})


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext's msgfmt")
def test_the_editor_warns_where_msgfmt_fails(tab, workspace):
    tab.open(workspace.add(PO, "app.po"))
    tab.confirm("%d Dateien sind im Ordner %s.")
    expect(tab.page.locator(".alert")).to_contain_text("write %2$d … %1$s")
    tab.press("Control+Enter")
    assert b"format specifications" in msgfmt(tab.download()[1]).stderr

    tab.confirm("%2$d Dateien sind im Ordner %1$s.")
    tab.expect_state(1, "confirmed")
    expect(tab.field.locator(".chip")).to_have_text(["%2$d", "%1$s"])
    checked = msgfmt(tab.download()[1])
    assert (checked.returncode, checked.stderr) == (0, b"1 translated message.\n")


def test_the_download_lists_faulty_drafts(tab, workspace):
    tab.open(workspace.add("Press <b>Start</b>.\nWait.\nGo on.\n"))
    for text in ("Start drücken.", " ", "Weiter."):
        tab.write(text)
        tab.press("Control+ArrowDown")
    tab.page.get_by_label("Find in the document").fill(" weiter. ")
    expect(tab.page.locator(".found")).to_have_text("1 found")
    tab.button("Download").click()
    listed = [re.compile("Segment 1 .*<b> is missing"), re.compile("Segment 2 It is empty")]
    expect(tab.dialog.get_by_role("listitem")).to_have_text(listed)
    tab.button("Segment 1").click()
    tab.expect_active(1)
    assert tab.download()[1] == "Start drücken.\nWait.\nWeiter.\n"


def test_a_files_own_target_counts_as_the_suggestion(tab, workspace):
    tab.open(workspace.add(PRETRANSLATED, "guide.xlf"))
    tab.confirm("Die Pumpe hält inne")
    tab.write("Bitte warten")
    assert '<target state="needs-review-translation">Bitte warten<' in tab.download()[1]
    tab.go("Dashboard")
    expect(tab.page.locator(".figures dd").nth(3)).to_have_text("25%")


def test_a_pasted_text_keeps_its_name(tab):
    names = [
        ('The "big" offer ', 'The "big" offer', "The _big_ offer.de.txt"),
        ("Q1/Q2 report 1.2", "Q1/Q2 report 1.2", "Q1_Q2 report 1.2.de.txt"),
        ("notes.po", "notes.po.txt", "notes.po.de.txt"),
    ]
    tab.page.goto("/")
    for typed, shown, saved in names:
        tab.go("Projects")
        tab.button("Paste text").click()
        tab.enter("Hi.", "  ")
        expect(tab.dialog.get_by_role("alert")).to_have_text("Give the document a name.")
        tab.dialog.get_by_label("Name").fill(typed)
        tab.press("Enter")
        expect(tab.page.locator(".naming h1")).to_have_text(shown)
        assert tab.download()[0] == saved


def test_a_packed_file_comes_back_unpacked(tab):
    open_file(tab, "app.po.gz", gzip.compress(PO.encode()))
    tab.settle()
    assert tab.download() == ("app.de.po", PO)


def wait_for_requests(server, count):
    """Until the server is at work on this many, besides the one that asks."""
    for _ in range(PATIENCE // 50):
        if f"redraft_requests_in_flight {count + 1}.0" in server.http.get("/metrics").text:
            return
        time.sleep(0.05)
    raise AssertionError(f"the server never had {count} requests in flight")


def test_a_cancelled_upload_leaves_no_document(tab, server, workspace):
    # The server gets the whole file, and then waits for the store until the user has cancelled.
    with closing(Store(server.folder / "redraft.db")) as store, store.database.write():
        tab.page.goto("/")
        tab.button("Paste text").click()
        tab.enter("Good morning.", "letter.txt")
        expect(tab.dialog.get_by_role("progressbar", name="Reading the file")).to_be_visible()
        wait_for_requests(server, 1)
        with tab.page.expect_event("requestfailed"):
            tab.button("Cancel").click()
    wait_for_requests(server, 0)
    assert workspace.call("GET", "/projects/-/documents") == []
    expect(tab.button("Try the sample")).to_be_visible()


def import_file(tab, name, content):
    tab.page.goto("/#/memory")
    tab.button("Import").click()
    tab.choose_file(name, content)
    tab.dialog.get_by_role("button", name="Import").click()


def test_a_cancelled_import_is_undone(tab, server, workspace):
    rows = (f"Valve {n} is open.\tVentil {n} ist offen.\n" for n in range(10_000))
    import_file(tab, "valves.tsv", "en\tde\n" + "".join(rows))
    expect(tab.dialog).to_contain_text(re.compile("Learning: [1-9].* of 10,000, about .* left"))
    tab.button("Cancel").click()
    expect(tab.page.locator("#notices")).to_contain_text("cancelled")
    wait_for_requests(server, 0)
    assert workspace.learned() == []


def test_an_import_asks_which_region_is_meant(tab, workspace):
    texts = {"en": "January", "de-DE": "Januar", "de-AT": "Jänner"}
    unit = "".join(f'<tuv xml:lang="{k}"><seg>{v}</seg></tuv>' for k, v in texts.items())
    import_file(
        tab, "months.tmx", f'<tmx version="1.4"><header/><body><tu>{unit}</tu></body></tmx>'
    )
    region = tab.dialog.get_by_label("Target language")
    region.select_option("de-DE")
    tab.dialog.get_by_label("Languages").dispatch_event("change")  # The choice was for that pair.
    expect(region).to_have_count(0)
    tab.dialog.get_by_role("button", name="Import").click()
    region.select_option(label="Austrian German: de-AT")
    tab.dialog.get_by_role("button", name="Import").click()
    expect(tab.page.locator("td.text")).to_have_text(["January", "Jänner"])


def choose_encoding(tab, name, line):
    tab.page.get_by_role("combobox", name="Encoding").select_option(name)
    expect(tab.page.get_by_role("list", name="Preview")).to_have_text(line)
    tab.button("Use this encoding").click()


def test_a_code_page_is_chosen_with_a_preview(tab):
    open_file(tab, "a.srt", "1\n00:00:01,000 --> 00:00:02,000\nŁódź\n".encode("cp1250"))
    expect(tab.page.get_by_role("list", name="Preview")).to_have_text("£ódŸ")
    choose_encoding(tab, "windows-1250", "Łódź")
    tab.settle()
    tab.confirm("Lodsch – schön")
    assert "Lodsch – schön" in tab.download()[1]
