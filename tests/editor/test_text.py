"""Users' text stays exactly what it is."""

from playwright.sync_api import expect


def test_markup_stays_text(tab, workspace):
    text = "<script>document.title='ran'</script> and <img src=x onerror=\"document.title='ran'\">"
    workspace.teach(f"{text} too", text, translator="<i>a</i>", mt="x")
    tab.open(workspace.add(text, "<u>name.txt"))
    expect(tab.row(1).locator(".source")).to_have_text(text)
    tab.confirm(text)
    tab.expect_state(1, "confirmed")
    for link, shown in [("Memory", text), ("Dashboard", "<i>a</i>"), ("Projects", "<u>name.txt")]:
        expect(tab.page.locator("main :is(script, img, i, h1 u, td u)")).to_have_count(0)
        tab.page.get_by_role("link", name=link).click()
        expect(tab.page.get_by_role("cell", name=shown).first).to_be_visible()
    policy = workspace.send("GET", "/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_spaces_and_line_breaks_are_kept(tab, workspace):
    tab.open(workspace.add('msgid "Name: "\nmsgstr ""\n', "form.po"))
    tab.press("Control+a")
    tab.type(" Nom\u00a0:  x\n\ny\n")
    tab.expect_text(1, " Nom\u00a0:  x\n\ny\n")
    for _ in range(6):
        tab.press("Backspace")
    tab.expect_text(1, " Nom\u00a0: ")
    for key in ("Control+Home", "Delete", "Control+a", "Control+x", "Control+v", "Control+Enter"):
        tab.press(key)
    tab.expect_state(1, "confirmed")
    assert workspace.learned() == ["Nom\u00a0: "]
    assert 'msgstr "Nom\u00a0: "' in tab.download()[1]
    assert "<seg>Nom\u00a0: </seg>" in tab.download("tmx")[1]


def test_chips_move_whole(tab, workspace):
    tab.open(workspace.add("<b>Hello</b> dear %s"))
    chips = tab.field.locator(".chip")
    expect(chips).to_have_text(["<b>", "</b>", "%s"])
    tab.press("Backspace")
    tab.expect_text(1, "<b>Hello</b> dear ")
    tab.press("Home")
    tab.press("Control+,")
    tab.type(", ")
    tab.press("ArrowRight")
    tab.type("x")
    tab.expect_text(1, "%s, <b>xHello</b> dear ")
    for key in ("Home", "Shift+ArrowRight", "Control+x", "End", "Control+v"):
        tab.press(key)
    tab.expect_text(1, ", <b>xHello</b> dear %s")
    expect(chips).to_have_text(["<b>", "</b>", "%s"])
    for _ in range(2):
        tab.press("Control+z")
    tab.expect_text(1, "%s, <b>xHello</b> dear ")
    tab.press("Control+Shift+z")
    tab.expect_text(1, ", <b>xHello</b> dear ")


def test_a_chip_is_dragged(tab, workspace):
    tab.open(workspace.add("%s is WW here"))
    tab.field.locator(".chip").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.middle_of(1, "WW"), steps=5)
    tab.page.mouse.up()
    tab.expect_text(1, " is W%sW here")
    expect(tab.field.locator(".chip")).to_have_count(1)
    tab.press("Control+z")
    tab.expect_text(1, "%s is WW here")


def test_composition_neither_confirms_nor_is_disturbed(tab, workspace):
    tab.open(workspace.add("Japan %s\nNext"))
    ime = tab.page.context.new_cdp_session(tab.page)
    for text in ("に", "にほ", "にほん"):
        with tab.page.expect_response(lambda answer: answer.request.method == "PUT"):
            ime.send(
                "Input.imeSetComposition",
                {"text": text, "selectionStart": len(text), "selectionEnd": len(text)},
            )
    tab.press("Control+Enter")
    tab.expect_active(1)
    tab.expect_state(1, "draft")
    ime.send("Input.insertText", {"text": "日本"})
    tab.expect_text(1, "Japan %s日本")
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    assert workspace.learned() == ["Japan %s日本"]


def test_right_to_left(tab, workspace):
    workspace.call("POST", "/pairs", json={"source_lang": "en", "target_lang": "ar"})
    tab.open(workspace.add("Redraft has 12 files for %s.", target_lang="ar"))
    tab.press("Control+a")
    tab.type("Redraft لديه ١٢ ملفًا لـ ")
    tab.press("Control+,")
    tab.type(".")
    expect(tab.field).to_have_css("direction", "rtl")
    expect(tab.row(1).locator(".source .text")).to_have_css("direction", "ltr")
    assert tab.middle_of(1, "Redraft")[0] > tab.middle_of(1, "لديه")[0]
    tab.press("Control+Enter")
    tab.expect_state(1, "confirmed")
    assert tab.download()[1] == "Redraft لديه ١٢ ملفًا لـ %s."


CHANGES = [
    ("a b c", "a b c", []),
    ("a b c", "a x y c", ["x y"]),
    ("a c", "a b c", ["b"]),
    ("a b c.", "a b.", ["b"]),
    ("a b c", "b c", ["b"]),
    ("a", "", []),
]


def call(tab, module, name, *arguments):
    script = """async ([module, name, values]) => {
        const path = new URL(`text/${module}.js`, document.scripts[0].src);
        return (await import(path))[name](...values);
    }"""
    return tab.page.evaluate(script, [module, name, list(arguments)])


def test_every_change_to_a_suggestion_has_a_mark(tab):
    tab.page.goto("/")
    for before, after, marked in CHANGES:
        spans = call(tab, "diff", "changedSpans", before, after)
        assert [after[start:end] for start, end in spans] == marked, after
