"""Users' text stays exactly what it is."""

from playwright.sync_api import expect

from redraft.formats.documents.chips import find_tags
from tests.editor.workspace import Workspace
from tests.server.process import Server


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


def test_right_to_left(visit, tmp_path):
    with Server(tmp_path, model=("--source", "en", "--target", "ar")) as server:
        workspace = Workspace(server.http, "default")
        tab = visit(server).open(workspace.add("Redraft has 12 files for %s."))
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


NUMBERS = [
    ("1,500.5 kg", "1.500,5 kg", []),
    ("10000", "10\u202f000", []),
    ("5 100-watt bulbs", "5 Lampen zu 100 Watt", []),
    ("on 2026-03-07", "am 7.3.2026", []),
    ("page 12", "صفحة ١٢", []),
    ("page 12", "Seite 120", ["12"]),
    ("1.5 litres", "15 Liter", ["1.5"]),
    ("0 or 7", "0 oder 1", ["7"]),
]
TAGS = [
    ("<b>a</b> <i>b</i><br/>", "<i>x</i><br/> <b>y</b>", []),
    ("<b>a</b>", "</b>x<b>", ["</b> is out of order"]),
    ("<b>a</b> <i>b</i>", "<b>x <i>y</b></i>", ["</b> is out of order"]),
    ("a</b> <b>b", "x</b> <b>y", []),
    ("<p>a<br>b</p>", "<p>x y<br></p>", []),
    ("<b>a</b>", "x</b>", ["<b> is missing"]),
    ("%s", "%s %s", ["%s is there too often"]),
    ("%s", '%s %d <x id="2"/>', ["%d is not in the source", '<x id="2"/> is not in the source']),
    ("a < b, 5% less", "x < y, 5%ige", []),
    ("{n, select, other {files}}", "{n, select, other {Dateien}}", []),
]
PLACEHOLDERS = [
    ("%s has %d", "%s hat %d", None),
    ("%s has %d", "%2$d in %1$s", None),
    ("%s has %d", "%d in %s", "write %2$d … %1$s"),
    ("%s has %d", "%2$s in %1$d", "%1$s is missing"),
    ("%s has %d", "%2$d in %s", "%1$s is missing"),
    ("%s, %s: %.1f", "%.1f: %s, %s", "write %3$.1f … %1$s … %2$s"),
    ("%1$s has %2$d", "%2$d in %1$s", None),
    ("%(a)s has %(b)d", "%(b)d in %(a)s", None),
    ("%d by %d", "%dx%d", None),
    ("%d per cent", "%d %%", None),
    ("%d per cent", "%d %", "A % belongs to no placeholder"),
    ("%d%% done", "%d %% fertig", None),
    ("%d files", "%%d Dateien", "%d is missing"),
    ("%1 per cent", "%1 %", None),
    ("page %1", "Seite %10", "%1 is missing"),
    ("page %1", "Seite %1 %2", "%2 is not in the source"),
    ("Hello $user", "Hallo $username", "$user is missing"),
    ("Hello {name}", "Hallo {{name}", "A brace"),
    ("Hello {name}", "Hallo {name}}", "A brace"),
    ("Hello {name}", "Hallo {{name}}", "A brace"),
    ("Hello {{name}}", "Hallo {{name}", "{{name}} is missing"),
    ("Hello {{name}}", "Hallo {{name}}", None),
]
CHANGES = [
    ("a b c", "a b c", []),
    ("a b c", "a x y c", ["x y"]),
    ("a c", "a b c", ["b"]),
    ("a b c.", "a b.", ["b"]),
    ("a b c", "b c", ["b"]),
    ("a", "", []),
]


def call(tab, module, name, *arguments):
    script = "async ([path, name, values]) => (await import(path))[name](...values)"
    return tab.page.evaluate(script, [f"/static/scripts/text/{module}.js", name, list(arguments)])


def faults(tab, source, target):
    segment = {"source": source, "tags": find_tags(source, "en")}
    return call(tab, "checks", "check", segment, target, [])


def test_numbers_are_compared_by_value(tab):
    tab.page.goto("/")
    for source, target, missing in NUMBERS:
        assert faults(tab, source, target) == [f"The number {it} is missing." for it in missing]


def test_tags_are_counted_and_must_nest(tab):
    tab.page.goto("/")
    for source, target, expected in TAGS:
        assert faults(tab, source, target) == [f"The tag {it}." for it in expected], target


def test_placeholders_are_read_as_a_program_reads_them(tab):
    tab.page.goto("/")
    for source, target, expected in PLACEHOLDERS:
        found = faults(tab, source, target)
        assert expected in found[0] if expected else not found, (target, found)


def test_every_change_to_a_suggestion_has_a_mark(tab):
    tab.page.goto("/")
    for before, after, marked in CHANGES:
        spans = call(tab, "diff", "changedSpans", before, after)
        assert [after[start:end] for start, end in spans] == marked, after
