"""Chromium, and the editor as a translator handles it."""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # Emulating one costs more than painting without it.
]
VIEWPORT = {"width": 1280, "height": 800}
PATIENCE = 120_000  # Milliseconds. Only a failing test waits this long, or a very busy machine.

expect.set_options(timeout=PATIENCE)


def find_chromium():
    """The headless shell comes first: the full browser also builds its toolbar for each profile."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        yield browser
        browser.close()


def new_profile(browser, url, preferences, **options):
    stored = [{"name": "redraft.preferences", "value": json.dumps(preferences)}]
    options.setdefault("viewport", VIEWPORT)
    state = {"cookies": [], "origins": [{"origin": url, "localStorage": stored}]}
    profile = browser.new_context(base_url=url, storage_state=state, **options)
    profile.set_default_timeout(PATIENCE)
    return profile


class Tab:
    """Segments are numbered from 1, as on the screen."""

    def __init__(self, page, faults):
        self.page, self.faults = page, faults
        self.has_fake_clock, self.blocker = False, None
        self.field = page.locator(".field")
        self.dialog = page.get_by_role("dialog")
        self.panel = page.locator(".panel")
        self.press = page.keyboard.press
        self.type = page.keyboard.type
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: is_fault(message) and faults.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())

    def fake_clock(self):
        """Use this rather than `page.clock.install`, which cannot be undone for the next test."""
        self.has_fake_clock = True
        self.page.clock.install()

    def open(self, document):
        self.page.goto(f"/#/documents/{document}")
        self.settle()
        return self

    def deafen(self):
        """Let the page hear of no one else's changes, as when its stream is cut off."""
        # A route would do it too, but turns the browser's cache off.
        self.blocker = self.page.context.new_cdp_session(self.page)
        self.blocker.send("Network.enable")
        self.blocker.send("Network.setBlockedURLs", {"urls": ["*/events?*"]})
        return self

    def settle(self):
        """Wait until the active segment has its text."""
        expect(self.page.locator(".row.active:not([data-state=new])")).to_be_visible()

    def row(self, number):
        return self.page.locator(f".row[data-position='{number - 1}']")

    def target(self, number):
        return self.row(number).locator(".target > .text")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def expect_state(self, number, state):
        expect(self.row(number)).to_have_attribute("data-state", state)

    def expect_text(self, number, text):
        """Exactly: Playwright's own text assertions normalise spaces."""
        expect(self.target(number)).to_have_js_property("textContent", text)

    def expect_active(self, number):
        expect(self.row(number).locator(".field")).to_be_focused()

    def write(self, text):
        """Touches the segment first, so that no suggestion arrives between selecting and typing."""
        self.page.keyboard.insert_text(" ")
        self.press("Control+a")
        self.page.keyboard.insert_text(text)

    def confirm(self, text):
        self.write(text)
        self.press("Control+Enter")

    def marked(self, name):
        script = "name => [...CSS.highlights.get(name) ?? []].map(String)"
        return self.page.evaluate(script, name)

    def enter(self, *values):
        """Type into a dialog's fields in turn, and press Enter."""
        for index, value in enumerate(values):
            if index:
                self.press("Tab")
            self.page.keyboard.insert_text(value)
        self.press("Enter")

    def expect_label(self, selector, pseudo, text):
        """The text that a style puts before or after an element, which may be built anew."""
        script = """([selector, pseudo, text]) => [...document.querySelectorAll(selector)]
            .some((it) => getComputedStyle(it, pseudo).content.includes(text))"""
        self.page.wait_for_function(script, arg=[selector, pseudo, text])

    def selected(self):
        return self.page.evaluate("String(getSelection())")

    def hold(self, url):
        """Keep back the next request to `url`. The list gets its route."""
        held = []
        self.page.route(url, lambda route: held.append(route), times=1)
        return held

    def choose_file(self, name, content):
        self.choose_files({name: content})

    def choose_files(self, contents):
        files = [
            {"name": name, "mimeType": "application/octet-stream"}
            | {"buffer": content.encode() if isinstance(content, str) else content}
            for name, content in contents.items()
        ]
        self.dialog.locator("[type=file]").first.set_input_files(files)

    def go(self, link):
        self.page.get_by_role("link", name=link, exact=True).click()

    def middle_of(self, number, word):
        """Where a word of a target is on the screen."""
        script = """(element, word) => {
            const node = [...element.childNodes].find((it) => it.data?.includes(word));
            const range = new Range();
            range.setStart(node, node.data.indexOf(word));
            range.setEnd(node, node.data.indexOf(word) + word.length);
            const box = range.getClientRects()[0];
            return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        return self.target(number).evaluate(script, word)

    def saving(self, target=None):
        """A context that ends once the server has answered a change to a segment, or to a text."""

        def is_answer(answer):
            return is_save(answer.url) and target in (None, answer.request.post_data_json["target"])

        return self.page.expect_response(is_answer)

    def tab_to(self, locator):
        """Reach an element with the Tab key alone."""
        expect(locator).to_be_visible()
        for _ in range(40):
            if locator.evaluate("element => element === document.activeElement"):
                return
            self.press("Tab")
        raise AssertionError(f"Tab does not reach {locator}")

    def choose(self, role, name):
        """Press Enter on a link or a button: the one in the dialog, if one is open."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        within.get_by_role(role, name=name, exact=True).press("Enter")

    def walk_to(self, number):
        """With the keys for the next and the previous segment."""
        self.press("Escape")
        while (
            active := int(self.page.locator(".row.active").get_attribute("data-position")) + 1
        ) != number:
            self.press("Control+ArrowDown" if active < number else "Control+ArrowUp")

    def download(self, format="original"):
        self.button("Download").click()
        self.dialog.get_by_label("Format").select_option(format)
        return self.receive(self.dialog.get_by_role("button", name="Download").click)

    def receive(self, action):
        with self.page.expect_download() as download:
            action()
        expect(self.dialog).to_have_count(0)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes().decode()


def is_save(url):
    return re.search(r"/segments/\d+(\?|$)", url) is not None


def violations(tab):
    """What axe-core finds. It is large, so it is sent to a page only once."""
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(Axe().axe_script)
    script = """async () => {
        const { violations } = await axe.run({ resultTypes: ["violations"] });
        return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
    }"""
    return tab.page.evaluate(script)


def is_fault(message):
    """Breaches of the content security policy are. Refused requests are for the test to judge."""
    return message.type == "error" and "Failed to load resource" not in message.text
