"""Browser profiles that are emptied and used again.

A new one starts a process and fetches all of the editor's scripts, which takes longer than most
tests do.
"""

import json
from collections import defaultdict

from tests.editor.browser import VIEWPORT, Tab, new_profile

_EMPTY = """preferences => {
    sessionStorage.clear();
    localStorage.clear();
    localStorage.setItem("redraft.preferences", preferences);
}"""


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._idle = defaultdict(list)  # By server, the one tab of each.

    def lend(self, server, preferences):
        """The only tab of a profile that has nothing in it but these preferences."""
        if not self._idle[server]:
            return Tab(new_profile(self._browser, server.url, preferences).new_page(), [])
        tab = self._idle[server].pop()
        tab.page.evaluate(_EMPTY, json.dumps(preferences))
        tab.faults.clear()
        return tab

    def take_back(self, server, tab):
        page, is_serving = tab.page, server.process.poll() is None
        if page.is_closed() or tab.has_fake_clock or not is_serving:
            page.context.close()
            return
        for other in set(page.context.pages) - {page}:
            other.close()
        page.goto("/health")  # No script runs there, but it reaches the editor's storage.
        page.unroute_all(behavior="ignoreErrors")
        if tab.blocker:
            tab.blocker.detach()
            tab.blocker = None
        page.set_viewport_size(VIEWPORT)
        page.mouse.move(0, 0)
        self._idle[server].append(tab)
