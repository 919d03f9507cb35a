"""From opening a file to downloading it.

The model is empty, so a suggestion is the source until a test teaches something. Its wording is
then the engine's affair: a test relies on no more than an exact match, a term or a taught word.
"""

import re

from playwright.sync_api import expect

XLIFF = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="guide" source-language="en" target-language="de" datatype="html"><body>
<trans-unit id="a"><source>Press <g id="7" ctype="bold">Start</g> now.</source></trans-unit>
<trans-unit id="b"><source>The pump stops.</source></trans-unit>
<trans-unit id="c"><source>Wait.</source></trans-unit>
</body></file></xliff>"""
PUMPS = "The red pump stops.\nThe red pump starts.\nThe red pump leaks.\n"


def test_from_a_file_to_its_download(tab, workspace):
    tab.page.goto("/")
    tab.button("New project").click()
    tab.choose_file("guide.xlf", XLIFF)
    tab.button("Create").click()
    tab.settle()
    tab.confirm('Jetzt <g id="1">Start</g> drücken.')
    tab.expect_active(2)
    tab.write("Die Pumpe")

    name, content = tab.download()
    assert name == "guide.de.xlf"
    assert re.search(r'<target[^>]*>Jetzt <g id="7" ctype="bold">Start</g> drücken.<', content)
    assert re.search(r"<target[^>]*needs-review[^>]*>Die Pumpe<", content)
    assert "<source>Wait.</source></trans-unit>" in content
    name, content = tab.download("tmx")
    assert (name, content.count("<tu "), "drücken" in content) == ("guide.de.tmx", 1, True)

    tab.page.get_by_role("link", name="Projects").click()
    expect(tab.page.get_by_role("row", name="guide.xlf")).to_contain_text("1 of 3 done")
    tab.button("Delete guide.xlf").click()
    tab.button("Delete").click()
    expect(tab.button("Try the sample")).to_be_visible()
    assert len(workspace.postedits()) == 1


def test_a_dropped_file_is_opened(tab):
    tab.page.goto("/")
    expect(tab.button("New project")).to_be_visible()
    script = """() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["Good morning."], "letter.txt"));
        return transfer;
    }"""
    tab.page.dispatch_event("main", "drop", {"dataTransfer": tab.page.evaluate_handle(script)})
    tab.button("Create").click()
    tab.expect_text(1, "Good morning.")


def test_by_keyboard_alone(tab, workspace):
    tab.page.goto("/")
    tab.tab_to(tab.button("Paste text"))
    tab.press("Enter")
    tab.type("Good morning. See you soon.")
    tab.tab_to(tab.button("Start translating"))
    tab.press("Enter")
    tab.settle()
    tab.press("Control+a")
    tab.type("Guten Morgen.")
    tab.press("Control+Shift+Digit3")
    tab.press("Control+Enter")
    tab.confirm("Bis bald.")
    tab.expect_state(2, "confirmed")
    tab.press("Escape")
    tab.tab_to(tab.button("Download"))
    tab.press("Enter")
    tab.tab_to(tab.dialog.get_by_role("button", name="Download"))
    assert tab.receive(lambda: tab.press("Enter"))[1] == "Guten Morgen. Bis bald."

    first = workspace.postedits()[-1]
    assert (first["mt"], first["keystrokes"], first["rating"]) == ("Good morning.", 14, 3)
    assert (first["translator"], first["seconds"] > 0) == ("Translator A", True)


def test_segments_ahead_gain_and_typed_text_stays(tab, workspace):
    document = workspace.add(PUMPS)
    tab.open(document)
    tab.expect_state(2, "suggested")
    tab.row(3).click()
    tab.write("Meine eigenen Worte")
    tab.row(1).click()
    tab.confirm("Die rote Pumpe stoppt.")
    tab.expect_state(2, "updated")
    tab.expect_text(2, workspace.suggestion(document, 1)["text"])
    for name in ("changed", "learned"):
        marked = " ".join(tab.marked(name))
        assert ("Pumpe" in marked, "starts" in marked) == (True, False)
    tab.expect_text(3, "Meine eigenen Worte")

    tab.press("Control+ArrowUp")
    tab.press("Control+Shift+Enter")
    tab.expect_text(2, "The red pump starts.")
    tab.expect_state(1, "draft")
    assert workspace.learned() == []


def test_edits_are_counted_from_the_suggestion_that_was_taken(tab, workspace):
    tab.open(workspace.add("pump"))
    tab.write("Pum")
    workspace.teach("pump", "Pumpe")
    tab.page.reload()
    expect(tab.panel.locator("mark")).to_have_text(["pump", "Pumpe"])
    tab.press("Control+m")
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    assert (workspace.postedits()[0]["mt"], workspace.learned()) == ("Pumpe", ["Pumpe"] * 2)


def test_a_clicked_row_stays_under_the_pointer(tab, workspace):
    tab.page.goto(f"/#/documents/{workspace.add(PUMPS * 20)}/30")
    tab.expect_state(33, "suggested")
    expect(tab.row(30).locator(".findings .message")).to_be_visible()  # It adds to the height.
    before = tab.row(32).bounding_box()["y"]
    tab.page.mouse.dblclick(*tab.middle_of(32, "pump"))
    tab.expect_active(32)
    assert abs(tab.row(32).bounding_box()["y"] - before) < 2


def test_pointing_shows_source_words_and_the_teacher(tab, workspace):
    workspace.teach("pump", "Pumpe", translator="Translator B")
    tab.open(workspace.add("😆😆😆 a pump starts"))  # Each is two UTF-16 units.
    tab.page.mouse.move(*tab.middle_of(1, "Pumpe"))
    expect(tab.page.get_by_role("tooltip")).to_contain_text("Translator B")
    assert (tab.marked("pointed"), tab.marked("aligned")) == (["Pumpe"], ["pump"])

    for key in ("Control+ArrowLeft", "ArrowLeft"):  # The caret points too.
        tab.press(key)
    tab.page.wait_for_function("() => String([...CSS.highlights.get('caret')]) === 'pump'")
    expect(tab.panel).to_contain_text("Translator B")


def test_alternatives_by_click_and_by_key(tab, workspace):
    workspace.teach("pump", "Pumpe")
    workspace.teach("pump", "Förderpumpe")
    tab.open(workspace.add("new pump"))
    shown = tab.field.text_content().split()[-1]
    [other] = {"Pumpe", "Förderpumpe"} - {shown}
    tab.page.mouse.click(*tab.middle_of(1, shown))
    expect(tab.button(other)).to_be_visible()
    tab.press("Escape")
    tab.press("Control+.")
    expect(tab.button(other)).to_be_focused()
    tab.press("Enter")
    tab.expect_text(1, f"new {other}")
    tab.expect_active(1)


def test_a_hint_is_taken_with_one_key(tab, workspace):
    workspace.teach("Read your mail", "Lies deine E-Mail", draft="Lies deine Email")
    for n in range(3):  # Corrections that are taken back leave the team's next ones in doubt.
        workspace.teach(f"Word{'x' * n} one", "Neuwort one", draft="Altwort one")
        workspace.teach(f"Word{'x' * n} two", "Altwort two", draft="Altwort two")
    tab.open(workspace.add("Email support"))
    tab.expect_text(1, "Email support")
    expect(tab.button("Email → E-Mail")).to_be_visible()
    tab.press("Control+o")
    tab.expect_text(1, "E-Mail support")
    expect(tab.button("Email → E-Mail")).to_be_hidden()


def test_completion_follows_typing_and_tab_accepts_a_word(visit, server, workspace):
    workspace.teach("The red pump stops.", "Die rote Pumpe stoppt.")
    tab = visit(server, workspace=workspace.name, start="empty")
    tab.open(workspace.add("The red pump stops."))
    expect(tab.field).to_have_attribute("data-completion", "Die rote Pumpe stoppt.")
    tab.press("Tab")
    tab.expect_text(1, "Die")
    tab.type(" purpurne Pu")
    expect(tab.field).to_have_attribute("data-completion", re.compile(r"^mpe\b"))
    tab.press("Tab")
    tab.expect_text(1, "Die purpurne Pumpe")
    tab.press("Escape")
    tab.press("Tab")  # After Esc, Tab leaves the field.
    expect(tab.field).not_to_be_focused()


def test_confirming_takes_what_was_typed_and_ends_the_completion(visit, server, workspace):
    workspace.teach("Good morning.", "Guten Morgen allerseits.")
    tab = visit(server, workspace=workspace.name, start="empty")
    tab.open(workspace.add("Good morning."))
    tab.type("Guten Morgen")
    expect(tab.field).to_have_attribute("data-completion", " allerseits.")
    tab.press("Control+Enter")
    tab.press("Tab")
    tab.expect_state(1, "confirmed")
    assert workspace.learned()[-1] == "Guten Morgen"


def test_matches_concordance_and_terms(tab, workspace):
    workspace.teach("The red pump stops at night.", "Die rote Pumpe stoppt nachts.")
    tab.open(workspace.add("The blue pump stops at night.\nClean every valve"))
    expect(tab.panel.locator("del")).to_have_text("red")
    expect(tab.panel.locator("ins")).to_have_text("blue")
    tab.press("Control+Digit1")
    tab.expect_text(1, "Die rote Pumpe stoppt nachts.")

    tab.press("Control+k")
    tab.type("NIGHT\n")
    expect(tab.panel.locator(".concordance mark")).to_have_text("night")
    tab.press("Escape")
    tab.press("Control+ArrowDown")
    tab.settle()
    tab.press("Control+Shift+ArrowLeft")
    tab.press("Control+g")
    expect(tab.dialog.get_by_label("Source term")).to_have_value("valve")
    tab.dialog.get_by_label("Target term").fill("Ventil")
    tab.press("Enter")
    expect(tab.field).to_contain_text("Ventil")
    expect(tab.panel.locator(".term")).to_contain_text("Ventil")
    tab.expect_active(2)


def test_confirming_warns_once_of_what_is_missing(tab, workspace):
    workspace.call("POST", "/glossary", json={"source": "pump", "target": "Pumpe"})
    tab.open(workspace.add("The pump {name} moves 1,500 litres in 12 hours."))
    tab.confirm("Es fördert 1.500 Liter.")
    alerts = tab.page.locator(".alert p:not(.advice)")
    expect(alerts).to_contain_text(["tag {name}", "number 12", "term “Pumpe”"])
    expect(alerts).to_have_count(3)
    tab.expect_state(1, "draft")
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")


def test_idle_time_is_left_out(tab, workspace):
    tab.fake_clock()
    tab.open(workspace.add("Good morning."))
    tab.page.clock.fast_forward("00:05")
    tab.type("a")
    tab.page.clock.fast_forward("20:00")
    tab.confirm("Guten Morgen.")
    tab.expect_state(1, "confirmed")
    assert 5 <= workspace.postedits()[0]["seconds"] < 20 * 60


def test_a_long_document_is_built_as_needed_and_searched_whole(tab, workspace):
    tab.open(workspace.add("".join(f"This is line {n}.\n" for n in range(1, 2001))))
    assert tab.page.locator(".row").count() < 200
    tab.press("Control+f")
    tab.type("LINE 1777")
    expect(tab.page.get_by_role("listitem")).to_have_count(1)
    tab.press("Enter")
    tab.expect_active(1777)
    # Looking keeps the place.
    for query, listed in [("line 5.", 5), ("nowhere", None), ("", 1777)]:
        tab.page.get_by_label("Find in the document").fill(query)
        active = tab.page.locator(".row.active .number")
        expect(active).to_have_text([f"Segment {listed}"] if listed else [])
    tab.page.reload()
    tab.expect_active(1777)
    expect(tab.row(1777)).to_be_in_viewport()
