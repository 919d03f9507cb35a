"""What dialogs say before they act, and that they act on just what they show."""

from playwright.sync_api import expect

from tests.editor.workspace import Workspace


def open_project(tab, workspace):
    [project] = workspace.call("GET", "/projects")
    tab.page.goto(f"/#/projects/{project['id']}")
    return f"/projects/{project['id']}"


def test_a_project_page_that_is_old_erases_no_colleagues_change(tab, workspace):
    workspace.add("Open")
    path = open_project(tab, workspace)
    tab.button("Edit").click()
    theirs = {"name": "Theirs", "due": "2031-05-04"}
    workspace.call(
        "PATCH", path, json=theirs | {"assignments": [{"target_lang": "de", "reviewer": "B"}]}
    )
    tab.dialog.get_by_label("Name", exact=True).fill("Mine")
    tab.choose("button", "Save")
    expect(tab.dialog).to_contain_text("changed the name to “Theirs”")
    tab.choose("button", "Replace")
    expect(tab.dialog).to_have_count(0)
    project = workspace.call("GET", path)
    assert (project["name"], project["due"]) == ("Mine", "2031-05-04")
    assert project["assignments"][0]["reviewer"] == "B"


def test_one_languages_bilingual_file_is_deleted_alone(tab, workspace):
    workspace.call("POST", "/pairs", json={"source_lang": "en", "target_lang": "fr"})
    team = [{"target_lang": "de"}, {"target_lang": "fr"}]
    new = {"name": "App", "source_lang": "en", "assignments": team}
    project = workspace.call("POST", "/projects", json=new)["id"]
    workspace.add('msgid "Open"\nmsgstr ""\n', "app.po", project=project)
    path = open_project(tab, workspace)
    tab.button("Delete app.po").first.click()
    tab.choose("button", "Delete")
    expect(tab.dialog).to_have_count(0)
    assert [it["target_lang"] for it in workspace.call("GET", path)["documents"]] == ["fr"]


def test_approving_all_first_counts_serious_findings_and_open_comments(tab, workspace):
    document = workspace.add("Wait 5 minutes.\nStop.")
    workspace.do(document, 0, "confirm", "Warte Minuten.")
    workspace.do(document, 1, "confirm", "Halt.")
    workspace.call(
        "POST", f"/projects/-/documents/{document}/segments/1/history", json={"comment": "?"}
    )
    tab.open(document).page.get_by_role("radio", name="Review").check()
    expect(tab.row(1).locator(".faults")).to_be_visible()
    tab.button("Approve all that are listed").click()
    counts = ["With serious findings: 1 segment.", "With open comments: 1 segment."]
    expect(tab.dialog.locator("p.question")).to_have_text(counts)


def test_the_form_of_address_goes_to_the_workspace_that_is_chosen_with_it(tab, workspace):
    other = Workspace(workspace.http, f"{workspace.name}-new")
    tab.page.goto("/")
    tab.page.locator("#settings").click()
    tab.dialog.get_by_label("Form of address").select_option("informal")
    tab.dialog.locator("select", has_text="A new workspace").select_option("")
    tab.dialog.get_by_label("Name of the new workspace").fill(other.name)
    tab.choose("button", "Save")
    expect(tab.page.locator("#settings")).to_contain_text(other.name)
    assert [it.call("GET", "/preferences")["address"] for it in (workspace, other)] == [
        None,
        "informal",
    ]


def test_another_file_ends_an_imports_preview_and_the_memory_shows_no_tags(tab):
    tab.page.goto("/#/memory")
    tab.button("Import").click()
    tab.choose_file("a.tsv", "en\tde\nOpen\tAuf\n")
    tab.choose("button", "Preview")
    expect(tab.dialog).to_contain_text("It would learn 1")
    tab.choose_file("b.tsv", 'en\tde\nPress <g id="1">Start</g>\tDrücke <g id="1">Start</g>\n')
    expect(tab.dialog).not_to_contain_text("It would learn")
    tab.choose("button", "Import")
    expect(tab.page.locator("td.text")).to_have_text(["Press Start", "Drücke Start"])


def test_in_a_small_window_the_projects_can_be_sorted_and_their_dates_have_labels(tab, workspace):
    for name in "a.txt", "b.txt":
        workspace.add("Open", name)
    tab.page.set_viewport_size({"width": 400, "height": 700})
    tab.page.goto("/")
    tab.button("Name").click()
    expect(tab.page.locator("td.name a")).to_have_text(["a.txt", "b.txt"])
    tab.expect_label("td", "::before", "Added")
