import pytest

from tests.editor.firefox import eventually, find_firefox, firefox

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not find_firefox(), reason="needs Firefox on the PATH")
def test_from_opening_a_file_to_downloading_it(server, tmp_path):
    server.post("/postedit", source="The red pump %s stops.", target="Die rote Pumpe %s stoppt.")
    original, translation = tmp_path / "pump.txt", tmp_path / "pump.de.txt"
    original.write_text("The red pump %s stops.\nWait.\n")
    with firefox(tmp_path) as window:
        window.goto(server.url)
        window.click("header .primary")
        window.choose_file(original)
        window.click("dialog [type=submit]")
        window.find(".active[data-state=exact]")
        window.press("Control", "a")
        window.type("Die r")
        window.find(".field[data-completion='ote Pumpe %s stoppt.']")
        for _ in range(3):
            window.press("Tab")
        window.press("Control", "g")
        window.press("Escape")
        window.type(" hält.")
        window.press("Control", "Enter")
        window.find("[data-state=confirmed] + .active")
        window.click(".toolbar > button:last-child")
        window.click("dialog [type=submit]")
        text = eventually(lambda: translation.exists() and translation.read_text())
    assert text == "Die rote Pumpe %s hält.\nWait.\n"
    assert not window.errors
