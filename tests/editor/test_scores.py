"""From the score to the screen: sorting by it, confirming unread, and suggested terms."""

from playwright.sync_api import expect

TEXT = "Open the hatch.\n\nWeather changes the hatch quickly.\n"


def test_a_lead_pre_translates_and_takes_a_term_by_keyboard(tab, workspace):
    workspace.teach("Open the hatch.", "Öffne die Luke.")
    document, page = workspace.add(TEXT), tab.page
    project = workspace.call("GET", f"/projects/-/documents/{document}")["project"]
    tab.open(document)
    expect(tab.row(2).locator(".expected")).to_be_visible()
    page.get_by_label("Order").select_option("Most edits first")
    expect(page.locator(".row[data-position]").first).to_have_attribute("data-position", "1")

    page.goto(f"/#/projects/{project}/pretranslate")
    page.get_by_role("radio", name="None").press("ArrowDown")
    tab.choose("button", "Pre-translate")
    tab.choose("button", "Pre-translate")
    expect(page.get_by_text("1 unread")).to_be_visible()
    assert workspace.column(document, "state") == ["unread", "new"]
    assert workspace.call("GET", "/postedits")["total"] == 1

    tab.choose("link", "New terms")
    page.get_by_role("button", name="Add hatch as Luke").press("Enter")
    expect(page.get_by_text("In the glossary", exact=True)).to_be_visible()
    assert [it["target"] for it in workspace.call("GET", "/glossary")["items"]] == ["Luke"]


def test_a_pre_translation_refuses_what_it_cannot_do(team):
    project, _ = team.project(a_txt="Open")
    for body, cause in ({"threshold": 10}, "threshold"), ({"target_lang": "xx"}, "into xx"):
        answer = team.manager.send("POST", f"/projects/{project}/pretranslation", json=body)
        assert (answer.status_code, cause in answer.text) == (422, True)
