from playwright.sync_api import expect

from tests.editor.browser import violations


def test_projects_are_searched_sorted_and_renamed(tab, workspace):
    for name, due in [("Part 10", "2020-01-31"), ("Part 9", None), ("Annex", "2019-06-30")]:
        team = [{"target_lang": "de", "translator": "Translator A" * (name == "Annex")}]
        new = {"name": name, "source_lang": "en", "assignments": team, "due": due}
        project = workspace.call("POST", "/projects", json=new)["id"]
        workspace.add("One", f"valves {name[-1]}.txt", project=project)
    tab.page.goto("/")
    names = tab.page.locator("td.name a")
    expect(names).to_have_text(["Annex", "Part 9", "Part 10"])
    tab.choose("button", "Due")
    expect(names).to_have_text(["Annex", "Part 10", "Part 9"])
    expect(tab.page.get_by_text("Overdue")).to_have_count(2)
    assert not violations(tab)

    tab.choose("button", "Rename Annex")
    tab.enter("Supplement")
    expect(names.first).to_have_text("Supplement")
    tab.choose("button", "Name")
    tab.press("Enter")
    expect(names).to_have_text(["Supplement", "Part 10", "Part 9"])
    tab.page.get_by_role("searchbox").fill(" VALVES 9")
    tab.page.reload()
    expect(names).to_have_text(["Part 9"])
    tab.page.get_by_role("searchbox").clear()
    tab.page.get_by_label("Show").select_option("mine")
    expect(names).to_have_text(["Supplement"])


def test_an_exception_stands_apart_and_a_deleted_file_shows_no_id(tab, workspace):
    document = workspace.add("Open\nOpen\nOpen", "v1.txt")
    tab.open(document).press("Control+l")
    expect(tab.row(1)).to_contain_text("Exception to its repetitions")
    tab.confirm("Offen")
    tab.expect_active(2)
    tab.confirm("Öffnen")
    tab.expect_state(3, "confirmed")
    tab.expect_active(2)  # There was nothing left to move on to.
    assert workspace.column(document, "target") == ["Offen", "Öffnen", "Öffnen"]

    workspace.call("DELETE", f"/projects/-/documents/{document}")
    expect(tab.page.locator(".notice")).to_contain_text("deleted")
    for link in ("Memory", "Dashboard"):
        tab.go(link)
        expect(tab.page.get_by_role("cell", name="v1 txt (deleted)").first).to_be_visible()
