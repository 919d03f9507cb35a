import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from redraft.store.keys import Keys, Rights
from redraft.store.store import Store
from tests.editor.browser import is_save, violations
from tests.editor.workspace import Workspace
from tests.server.process import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("keys")) as server:
        for name in ("ours", "theirs"):
            Workspace(server.http, name).add("Good morning.", f"{name}.txt")
        yield server


@pytest.fixture
def keys(server):
    with closing(Store(server.folder / "redraft.db")) as store:
        yield Keys(store.database)


def sign_in(tab, key):
    tab.page.get_by_label("API key").fill(key)
    tab.press("Enter")


def test_a_key_opens_its_own_workspace_and_others_are_refused_plainly(visit, server, keys):
    weak, good = keys.create("ours", Rights.TRANSLATE), keys.create("ours")
    tab = visit(server, workspace="theirs")
    tab.page.goto("/")
    sign_in(tab, "rd_wrong")
    expect(tab.page.get_by_role("alert")).to_have_text("The key is unknown or has been revoked.")
    sign_in(tab, weak)
    expect(tab.page.get_by_role("alert")).to_contain_text("postedit rights")
    assert not violations(tab)
    sign_in(tab, good)
    expect(tab.page.locator("td.name a")).to_have_text(["ours.txt"])


def test_work_under_a_revoked_key_waits_for_the_next(visit, server, keys):
    key = keys.create("ours")
    tab = visit(server)
    tab.fake_clock()
    tab.page.goto("/")
    sign_in(tab, key)
    tab.go("Open ours.txt")
    tab.settle()
    tab.page.clock.pause_at(time.time() + 60)
    held = tab.hold(is_save)
    tab.write("Guten")
    with tab.page.expect_request(lambda request: is_save(request.url)):
        tab.page.clock.run_for(1000)
    tab.confirm("Guten Morgen.")  # This change is due to be sent when the first is refused.
    keys.revoke(key)
    with tab.page.expect_request_finished(lambda request: is_save(request.url)):
        held[0].continue_()
    expect(tab.page.locator("#connection")).to_have_text(
        "The key is unknown or has been revoked. 1 segment kept in this browser. Sign in"
    )
    retries = []
    tab.page.on("request", lambda request: is_save(request.url) and retries.append(request))
    tab.page.clock.fast_forward("01:00")
    tab.page.clock.resume()
    tab.button("Sign in").click()
    expect(tab.page.get_by_label("API key")).to_be_visible()
    assert not retries
    sign_in(tab, keys.create("ours"))
    tab.expect_state(1, "confirmed")
    assert tab.download()[1] == "Guten Morgen."


def test_signing_out_ends_every_tab_and_forgets_the_name(visit, server, keys):
    key = keys.create("ours")
    first = visit(server, translator="Translator A")
    second, away = visit(beside=first), visit(beside=first)
    for tab in (first, second, away):
        tab.page.goto("/")
        sign_in(tab, key)
        expect(tab.page.locator("#settings")).to_have_text("Translator A · ours")
    away.page.goto("/health")  # This one does not hear of it.
    first.page.locator("#settings").click()
    first.button("Sign out").click()
    expect(first.page.get_by_label("API key")).to_be_visible()
    away.page.go_back()
    for tab in (second, away):
        expect(tab.page.get_by_label("API key")).to_be_visible()
    sign_in(second, key)
    expect(second.page.locator("#settings")).to_have_text("ours")


def test_what_a_revoked_person_left_is_not_stored_in_the_next_ones_name(visit, server, keys):
    first, second = (keys.create("theirs", name=name) for name in ("A", "B"))
    tab = visit(server)
    tab.page.goto("/")
    sign_in(tab, first)
    tab.go("Open theirs.txt")
    tab.settle()
    keys.revoke(first)
    tab.confirm("Guten Morgen.")
    expect(tab.page.locator("#connection")).to_contain_text("1 segment kept")
    tab.button("Sign in").click()
    sign_in(tab, f"{server.url}/#/join/{second}")  # A whole invitation will do as a key.
    expect(tab.page.locator("#connection")).to_contain_text("A left 1 segment here")
    tab.button("Discard").click()
    expect(tab.page.locator("#connection")).to_be_empty()
    expect(tab.field).not_to_have_text("Guten Morgen.")

    tab.page.goto(f"/#/join/{keys.create('theirs', name='C')}")
    expect(tab.page.locator(".question")).to_contain_text("signed in already")
