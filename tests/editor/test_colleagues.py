"""What a page keeps, and what it says, when a colleague or another tab comes between."""

from playwright.sync_api import expect

from tests.editor.browser import is_save


def test_typing_stays_together_when_a_colleague_joins_the_segment(tab, workspace):
    document = workspace.add("One here. Two there.\nEnd")
    workspace.do(document, 0, "confirm", "Eins hier.")
    tab.open(document)
    with tab.saving("Zwei"):
        tab.write("Zwei")
    workspace.call("POST", f"/projects/-/documents/{document}/segments/0/join", json={"next": 1})
    expect(tab.dialog).to_contain_text("changed the segment that you are typing in")
    tab.type(" dort.")
    with tab.page.expect_response(lambda it: is_save(it.url) and it.ok):
        tab.choose("button", "Save in segment 1")
    assert workspace.column(document, "target") == ["Eins hier. Zwei dort.", None]


def test_an_open_tab_sends_what_a_closed_one_has_left_and_warns_without_the_server(
    visit, tab, workspace
):
    document = workspace.add("Hello {name}")
    other = visit(beside=tab).open(document)
    tab.open(document).page.route("**/segments/**", lambda route: route.abort())
    tab.confirm("Hallo")
    expect(tab.page.locator(".alert.warning")).to_contain_text("{name} is missing.")
    tab.press("Control+Enter")
    tab.expect_state(1, "waiting")
    tab.page.close()
    assert other.download()[1] == "Hallo"


def test_a_text_that_has_changed_is_not_sent_back_unseen(tab, workspace):
    document = workspace.add("Open")
    workspace.do(document, 0, "confirm", "Auf")
    tab.open(document).press("Control+b")
    tab.type("Too short.")
    workspace.do(document, 0, "confirm", "Öffnen")
    tab.expect_text(1, "Öffnen")
    tab.press("Control+Enter")
    expect(tab.dialog).to_contain_text("The translation has changed meanwhile.")
    expect(tab.dialog.get_by_role("textbox")).to_have_value("Too short.")
    assert workspace.column(document, "state") == ["confirmed"]


def test_findings_and_the_filter_follow_colleagues(tab, workspace):
    document = workspace.add("Open the hatch.\nWait.")
    workspace.do(document, 0, "confirm", "Öffne die Luke.")
    tab.open(document).page.get_by_label("Show").select_option("unreviewed")
    expect(tab.page.locator(".row[data-position]")).to_have_count(1)
    workspace.do(document, 1, "confirm", "Warte.")
    expect(tab.page.locator(".row[data-position]")).to_have_count(2)
    workspace.call("POST", "/glossary", json={"source": "hatch", "target": "Klappe"})
    expect(tab.row(1).locator(".faults")).to_be_visible()
    [flagged] = workspace.call("GET", f"/projects/-/documents/{document}/findings")["flagged"]
    workspace.call("PUT", f"/projects/-/dismissals/{flagged['findings'][0]['id']}")
    expect(tab.row(1).locator(".faults")).to_have_count(0)


def test_a_files_own_button_warns_of_a_changed_source(tab, workspace):
    document = workspace.add("You should always close it.", "a.txt")
    workspace.do(document, 0, "confirm", "Immer schließen.")
    version = {"file": ("a.txt", b"You should never close it.")}
    workspace.call("POST", f"/projects/-/documents/{document}/versions", files=version)
    tab.page.goto(f"/#/projects/{workspace.call('GET', '/projects')[0]['id']}")
    tab.button("Download a.txt").click()
    expect(tab.dialog).to_contain_text("The source has changed in 1 segment")
    assert tab.receive(lambda: tab.choose("button", "Download"))[1] == "You should never close it."


def test_unfinished_strings_are_left_out_if_the_box_is_ticked(tab, workspace):
    document = workspace.add('{"a": "Open", "b": "Close"}', "en.json")
    workspace.do(document, 0, "confirm", "Auf")
    tab.open(document).button("Download").click()
    tab.dialog.get_by_label("Leave out 1 unfinished string").check()
    assert tab.receive(lambda: tab.choose("button", "Download")) == ("de.json", '{"a": "Auf"}')


def test_choices_among_a_terms_offers_outlast_a_new_listing(tab, workspace):
    document = workspace.add("Check the pump.\nStop the pump.\nClean the pump.")
    for position, verb in enumerate(["Prüfe", "Stoppe", "Putze"]):
        workspace.do(document, position, "confirm", f"{verb} die Pumpe.")
    term = workspace.call("POST", "/glossary", json={"source": "pump", "target": "Düse"})["id"]
    tab.page.goto(f"/#/memory/terms/{term}")
    expect(tab.button("Accept 3 rewordings")).to_be_enabled()
    boxes = tab.page.get_by_role("checkbox")
    boxes.nth(1).uncheck()
    tab.page.get_by_role("button", name="Edit segment 3").click()
    tab.page.locator("textarea").fill("Reinige die Düse.")
    boxes.nth(2).uncheck()
    tab.button("Rewrite again").click()
    tab.button("Accept 1 rewording").click()
    expect(boxes).to_have_count(2)
    expect(boxes.first).to_be_enabled()
    expect(tab.button("Accept 0 rewordings")).to_be_disabled()
    expect(tab.page.locator("textarea")).to_have_value("Reinige die Düse.")


def test_a_doubtful_offer_starts_unticked_and_shows_no_codes(tab, workspace):
    def doubted(route):
        route.fulfill(json=route.fetch().json() | {"doubtful": True})

    document = workspace.add("Check the <b>pump</b>.", "a.html")
    workspace.teach("the pump", "die Pumpe")
    workspace.do(document, 0, "confirm", 'Prüfe die <g id="1">Pumpe</g>.')
    term = workspace.call("POST", "/glossary", json={"source": "pump", "target": "Düse"})["id"]
    tab.page.route("**/rewording?*", doubted)
    tab.page.goto(f"/#/memory/terms/{term}")
    row = tab.page.get_by_role("row", name="This one is doubtful")
    expect(row.get_by_role("checkbox")).to_be_enabled()
    expect(row.get_by_role("checkbox")).not_to_be_checked()
    expect(row.locator("td.text .chip")).to_have_count(2)
    expect(row.locator("p.text")).not_to_contain_text("<g")


def test_a_reload_while_files_are_added_is_told_of(tab):
    tab.page.goto("/")
    tab.button("New project").click()
    tab.choose_files({"a.txt": "One"})
    tab.hold("**/projects/*/documents?*")
    with tab.page.expect_request("**/projects/*/documents?*"):
        tab.choose("button", "Create")
    tab.page.reload()
    expect(tab.page.locator(".notice")).to_contain_text("some may be missing")
