"""What the page says when something goes wrong, and what it takes from a person."""

from playwright.sync_api import expect


def test_a_page_whose_script_cannot_be_fetched_says_so_plainly(tab):
    tab.page.route("**/pages/dashboard.js", lambda route: route.abort())
    tab.page.goto("/#/dashboard")
    expect(tab.page.locator("main")).to_contain_text("The server cannot be reached")


def test_a_file_that_was_saved_again_is_asked_for_again(tab, workspace, tmp_path):
    (file := tmp_path / "a.txt").write_text("One")
    tab.page.goto("/")
    tab.button("New project").click()
    tab.dialog.locator("[type=file]").set_input_files(file)
    tab.dialog.locator("[type=file]").evaluate("input => input.files[0].size")  # As a picker does.
    file.unlink()  # As a program does that saves under another name and then renames.
    tab.page.route("**/documents?*", lambda route: route.abort())  # The browser gives up.
    tab.choose("button", "Create")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("a.txt has changed since you chose it")
    assert workspace.call("GET", "/projects") == []


def test_a_lost_network_leaves_no_twin_of_a_project(tab, workspace):
    tab.page.goto("/")
    tab.button("New project").click()
    tab.choose_file("a.txt", "One")
    tab.page.route("**/projects/**", lambda route: route.abort())  # All but making the project.
    tab.choose("button", "Create")
    expect(tab.page.locator(".notice")).to_contain_text("was left unfinished")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    tab.page.unroute_all()
    tab.choose("button", "Create")
    tab.settle()
    assert len(workspace.call("GET", "/projects")) == 1


def test_an_import_that_is_cut_off_says_how_to_go_on(tab):
    tab.page.goto("/#/memory")
    tab.button("Import").click()
    tab.choose_file("a.tsv", "en\tde\nOpen\tAuf\n")
    tab.page.route("**/import?*", lambda route: route.abort(), times=1)
    tab.choose("button", "Import")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("Import it again to finish.")
    tab.hold("**/import?*")
    with tab.page.expect_request("**/import?*"):
        tab.choose("button", "Import")
    tab.page.reload()
    expect(tab.page.locator(".notice")).to_contain_text("left while a.tsv was being imported")


def test_a_notice_of_many_refused_files_stays_in_the_window(tab):
    tab.page.set_viewport_size({"width": 400, "height": 400})
    tab.page.goto("/")
    tab.button("New project").click()
    tab.choose_files({"a.txt": "One"} | {f"{'report ' * 9}{n}.docx": "" for n in range(8)})
    tab.choose("button", "Create")
    expect(tab.page.locator(".notice")).to_contain_text("7.docx is empty")
    expect(tab.page.locator(".notice")).to_be_in_viewport(ratio=0.99)


def test_a_language_is_taken_by_its_usual_name_and_a_narrow_list_has_labels(tab):
    tab.page.set_viewport_size({"width": 400, "height": 700})
    tab.page.goto("/#/languages")
    tab.button("Add a pair").click()
    tab.dialog.get_by_label("From").fill("English")
    tab.dialog.get_by_label("Into").fill("Portuguese (Brazil)")
    tab.press("Enter")
    expect(tab.page.get_by_role("row", name="Brazilian Portuguese")).to_be_visible()
    tab.expect_label("td", "::before", "Drafts by")


def test_a_match_shows_no_codes_and_a_length_has_its_unit(tab, workspace):
    workspace.teach('Stop the <g id="1">red</g> pump.', 'Stoppe die <g id="1">rote</g> Pumpe.')
    tab.open(workspace.add("Stop the <b>red</b> pump now.", "a.html"))
    card = tab.panel.locator(".card", has_text="%").first
    expect(card).to_contain_text("Stoppe die rote Pumpe.")
    expect(card).not_to_contain_text("<g")
    tab.expect_label(".length", "::after", "chars")
