"""Formatted documents: how they look, and splitting and joining their segments."""

from playwright.sync_api import expect

from tests.editor.browser import violations

PAGE = (
    '<p>Press <b>Go</b> on <a href="x">the page</a> or <code>run</code>. Then wait.</p><p>End</p>'
)


def recut(workspace, document, position, how, **body):
    return workspace.send(
        "POST", f"/projects/-/documents/{document}/segments/{position}/{how}", json=body
    )


def test_formatting_looks_like_what_it_is_also_while_typing(tab, workspace):
    tab.open(workspace.add(PAGE, "a.html"))
    source = tab.row(1).locator(".source")
    expect(source.get_by_text("Go", exact=True)).to_have_css("font-weight", "700")
    expect(source.get_by_text("the page")).to_have_css("text-decoration-line", "underline")
    expect(source.locator("[data-kind=alone]")).to_have_attribute("data-label", "run")
    expect(source.get_by_text('<g id="1">')).to_have_css("font-size", "0px")

    tab.write("Auf ")
    for words in ("Los", " auf ", "der Seite", " oder ", "."):
        tab.press("Control+,")
        tab.type(words)
    tab.expect_text(1, 'Auf <g id="1">Los</g> auf <g id="2">der Seite</g> oder <x id="3"/>.')
    expect(tab.field.locator("[data-look]")).to_have_text(["Los", "der Seite"])
    assert not violations(tab)
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    translated = 'Auf <b>Los</b> auf <a href="x">der Seite</a> oder <code>run</code>. Then wait.'
    assert tab.download() == ("a.de.html", f"<p>{translated}</p><p>End</p>")


def test_segments_are_joined_and_split(tab, workspace):
    tab.open(workspace.add("<p>One here. Two there.</p><p>End</p>", "a.html"))
    sources = tab.page.locator(".source > .text")
    tab.write("Eins")
    tab.press("Control+u")
    expect(sources).to_have_text(["One here. Two there.", "End"])
    expect(tab.field).to_have_text("Eins Two there.")  # The untouched sentence is drafted.
    tab.write("Eins")
    tab.press("Control+u")
    expect(tab.page.locator(".notice")).to_contain_text("same paragraph")
    expect(tab.field).to_be_focused()

    sources.first.evaluate("text => getSelection().collapse(text.firstChild, 4)")
    tab.button("Split").click()
    expect(sources).to_have_text(["One", "here. Two there.", "End"])
    expect(tab.page.locator(".number")).to_have_text(["Segment 1", "Segment 2", "Segment 3"])
    tab.press("Control+Enter")
    tab.confirm("hier, zwei dort.")
    assert tab.download()[1] == "<p>Eins hier, zwei dort.</p><p>End</p>"


def test_what_a_stale_tab_types_into_a_joined_segment_can_be_rescued(tab, workspace):
    document = workspace.add("One here. Two there.")
    tab.deafen().open(document)
    recut(workspace, document, 0, "join", next=1).raise_for_status()
    tab.write("Eins")
    tab.expect_state(1, "refused")
    tab.page.reload()
    expect(tab.page.get_by_label("What you typed")).to_have_value("Eins")


def test_a_join_keeps_the_drafts_and_the_positions_of_the_others(workspace):
    document = workspace.add(PAGE, "a.html")
    workspace.change(document, 0, "confirm", '<g id="1">Los</g>.')
    workspace.change(document, 1, "save", "Warten.")
    assert recut(workspace, document, 0, "join", next=2).status_code == 409
    recut(workspace, document, 0, "join", next=1).raise_for_status()
    assert [(s["position"], s["state"], s["target"]) for s in workspace.segments(document)] == [
        (3, "draft", '<g id="1">Los</g>. Warten.'),
        (2, "new", None),
    ]
    assert workspace.learned() == []


def test_a_bilingual_files_segments_stay(workspace):
    document = workspace.add('msgid "One two"\nmsgstr ""\n', "a.po")
    assert "its own segments" in recut(workspace, document, 0, "split", offset=3).json()["detail"]


def test_a_string_shows_its_key_and_is_learned_under_it(workspace):
    strings = '/* A verb */ "menu" = "Open"; "state" = "Open";'
    first, second = workspace.add(strings, "a.strings"), workspace.add(strings, "b.strings")
    assert workspace.segments(first)[0]["note"] == "menu\nA verb"
    workspace.change(first, 0, "confirm", "Öffnen")
    workspace.change(first, 1, "confirm", "Offen")
    assert [workspace.suggestion(second, n)["text"] for n in (0, 1)] == ["Öffnen", "Offen"]


def test_a_file_whose_targets_are_in_another_language_is_warned_of(workspace, shared):
    file = "a.po", (shared / "formats/po-belarusian-cp1251.po").read_bytes()
    assert (
        "not German"
        in workspace.call("POST", "/projects/-/documents", files={"file": file})["warning"]
    )
