"""Findings in the grid, the quote, replacing, changed terms and the preview, all by keyboard."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.editor.browser import violations

XLIFF = """<xliff version="1.2"><file><body>
<trans-unit id="1" maxwidth="14"><source>Stop the red pump.</source></trans-unit>
<trans-unit id="2"><source>Wait for 5 hours.</source><target>Warte 6 Stunden.</target></trans-unit>
</body></file></xliff>"""
PUMPS = {"Check the pump.": "Prüfe die Pumpe.", "Stop 2 pumps.": "Stoppe 2 Pumpen."}


def project_of(workspace, document):
    return f"/#/projects/{workspace.call('GET', f'/projects/-/documents/{document}')['project']}"


def confirmed(workspace, pairs, name="text.txt"):
    document = workspace.add("\n\n".join(pairs), name)
    for position, target in enumerate(pairs.values()):
        workspace.change(document, position, "confirm", target)
    return document


def press(tab, role, name):
    tab.tab_to(tab.page.get_by_role(role, name=name).first)
    tab.press("Space" if role == "checkbox" else "Enter")


def test_a_row_shows_its_match_length_and_findings(tab, workspace):
    workspace.teach("Stop the blue pump.", "Stoppe die blaue Pumpe.")
    document = workspace.add(XLIFF, "job.xlf")
    tab.open(document)
    expect(tab.row(1).locator(".match")).to_contain_text("80%")
    expect(tab.row(2).locator(".faults")).to_contain_text("The number 5 is missing.")
    tab.write("Stoppe die die Pumpe.")
    expect(tab.row(1).locator(".length.over")).to_contain_text("21/14")
    findings = tab.page.locator(".findings .message")
    expect(findings).to_contain_text(["the limit is 14", "“die” comes twice"])
    assert not violations(tab)

    tab.press("Escape")
    press(tab, "button", "Dismiss: It has 21")
    expect(tab.page.get_by_role("button", name="Restore")).to_be_focused()
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    tab.page.get_by_label("Show").select_option("serious")
    expect(tab.page.locator(".row .number")).to_have_text(["Segment 2"])

    tab.page.goto(f"{project_of(workspace, document)}/checks")
    expect(findings).to_contain_text(["twice", "5 is missing", "6 is not in the source"])
    press(tab, "button", "Dismiss: The number 5")
    expect(tab.page.get_by_text("2 findings.")).to_be_visible()
    assert not violations(tab)
    press(tab, "link", "Quote")
    expect(tab.page.locator(".quote .total td")).to_have_text(["German", *"8040040", "–"])
    assert not violations(tab)
    with tab.page.expect_download() as download:
        press(tab, "button", "Download spreadsheet")
    assert download.value.suggested_filename.endswith("quote.xlsx")


def test_a_translator_who_types_on_does_not_wait_for_the_checks(tab, workspace):
    tab.open(workspace.add("Wait 5 hours.\nGo on.\nStop.\n"))
    tab.page.route("**/segments/*/findings*", lambda route: None)  # It is never answered.
    tab.confirm("Warte.")
    tab.type(" Weiter")
    tab.expect_state(1, "confirmed")
    expect(tab.target(2)).to_contain_text(" Weiter")
    tab.press("Control+Enter")
    tab.page.keyboard.insert_text(" Halt")
    expect(tab.target(3)).to_contain_text(" Halt")
    tab.expect_state(2, "confirmed")
    assert workspace.learned()[0] == "Warte."


def test_a_replacement_is_previewed_and_undone(tab, workspace):
    tab.open(confirmed(workspace, PUMPS))
    tab.press("Control+h")
    expect(tab.page.get_by_label("Find in the translations")).to_be_focused()
    tab.enter("pumpe", "düse")
    expect(tab.page.locator("ins")).to_have_text(["Düse", "Düsen"])
    assert not violations(tab)
    press(tab, "checkbox", "Replace in segment 1")
    tab.press("Shift+Tab")
    tab.press("Enter")
    expect(tab.page.locator(".notice")).to_have_text("1 segment changed.")
    assert sorted(workspace.learned()) == ["Prüfe die Pumpe.", "Stoppe 2 Düsen."]
    press(tab, "button", "Undo")
    expect(tab.dialog).to_contain_text("1 segment will be as before.")
    tab.choose("button", "Undo")
    expect(tab.page.locator(".notice")).to_have_text("1 segment restored.")
    assert sorted(workspace.learned()) == [*PUMPS.values()]


def test_a_changed_term_leads_to_its_segments_rewritten(tab, workspace):
    workspace.call("POST", "/glossary", json={"source": "pump", "target": "Pumpe"})
    workspace.teach("Check the valve.", "Prüfe das Ventil.")
    confirmed(workspace, PUMPS)
    tab.page.goto("/#/memory/terms")
    press(tab, "button", "Edit")
    tab.dialog.get_by_label("Target term").fill("Ventil")
    tab.press("Enter")
    expect(tab.page.locator(".notice")).to_contain_text("2 finished segments break “Ventil”.")
    press(tab, "link", "Rewrite")
    expect(tab.page.locator("ins")).to_have_text(["das Ventil", "Ventile"])
    press(tab, "button", "Edit segment 2")
    tab.press("Control+a")
    tab.type("Schließe 2 Ventile.")
    assert not violations(tab)
    tab.button("Accept 2 rewordings").press("Enter")
    expect(tab.page.get_by_text("No finished segment breaks a term")).to_be_visible()
    assert set(workspace.learned()) == {"Prüfe das Ventil.", "Schließe 2 Ventile."}


def test_the_preview_runs_and_fetches_nothing(tab, workspace):
    page = '<h1 style="color: red">Pumps</h1><script>top.ran = 1</script><img src="a.png" alt="">'
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    tab.open(workspace.add(page, "page.html"))
    tab.write("Pumpen")
    tab.press("Control+p")
    frames = [tab.page.frame_locator(f"[title^={side}]") for side in ("Source", "Translation")]
    expect(frames[0].locator("h1")).to_have_text("Pumps")
    expect(frames[1].locator("h1")).to_have_text("Pumpen")
    expect(frames[1].locator("h1")).to_have_css("color", "rgb(255, 0, 0)")
    assert not tab.page.evaluate("window.ran")
    assert not any("a.png" in url for url in requests)
    assert not Axe().run(tab.page, options={"iframes": False}).response["violations"]
    frames[1].locator("h1").click()
    tab.press("Escape")
    tab.expect_active(1)
