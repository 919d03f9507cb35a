"""The system's own Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import itertools
import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.editor.browser import PATIENCE

KEYS = {"Control": "\ue009", "Enter": "\ue007", "Escape": "\ue00c", "Tab": "\ue004"}


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox(folder):
    """With a new profile in `folder`, which also gets the downloads."""
    profile = folder / "profile"
    profile.mkdir()
    preferences = {"browser.download.dir": str(folder), "browser.download.folderList": 2}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [find_firefox(), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    log = folder / "firefox.log"
    with log.open("w") as output, subprocess.Popen(command, stderr=output) as process:
        try:
            address = eventually(lambda: re.search(r"(ws://\S+)\n", log.read_text()))[1]
            with connect(f"{address}/session", proxy=None, open_timeout=PATIENCE / 1000) as socket:
                yield Window(socket)
        finally:
            process.terminate()


def eventually(look):
    """The first true value of `look()`."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, "what was waited for did not happen"
        time.sleep(0.1)
    return found


class Window:
    def __init__(self, socket):
        self.errors = []  # Those that the page has logged or thrown.
        self._socket = socket
        self._ids = itertools.count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def find(self, selector):
        """Waits for the element."""
        query = {"context": self._context, "locator": {"type": "css", "value": selector}}
        node, *_ = eventually(lambda: self._send("browsingContext.locateNodes", **query)["nodes"])
        return {"sharedId": node["sharedId"]}

    def click(self, selector):
        origin = {"type": "element", "element": self.find(selector)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])

    def choose_file(self, path):
        element = self.find("[type=file]")
        self._send("input.setFiles", context=self._context, element=element, files=[str(path)])

    def press(self, *keys):
        """Together, as in `press("Control", "a")`."""
        values = [KEYS.get(key, key) for key in keys]
        downs = [{"type": "keyDown", "value": value} for value in values]
        self._act("key", downs + [{"type": "keyUp", "value": value} for value in reversed(values)])

    def type(self, text):
        for character in text:
            self.press(character)

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE / 1000))).get("id") != id:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]
