"""The Languages page, and an LLM's drafts in the editor."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.editor.browser import violations
from tests.neural.llm.mock import MockLLM, Raw
from tests.server.process import Server

DRAFTS = {
    "The dashboard is empty.": "Der Monitor ist leer.",
    "The dashboard is new.": "Der Monitor ist neu.",
    "Close the door.": Raw(401),
}


@pytest.fixture(scope="module")
def llm():
    with MockLLM(DRAFTS.get) as llm:
        yield llm


@pytest.fixture(scope="module")
def server(tmp_path_factory, llm):
    options = "--neural", "none", "--llm", llm.url, "--llm-model", "mock", "--llm-timeout", 600
    with Server(tmp_path_factory.mktemp("languages"), *options) as server:
        yield server


def test_a_manager_adds_a_pair_and_writes_its_style_guide(tab, workspace):
    page, row = tab.page, tab.page.get_by_role("row", name="German → English")
    page.goto("/#/languages")
    tab.button("Add a pair").click()
    tab.dialog.get_by_label("From").fill("german")
    tab.dialog.get_by_label("Into").fill("Elvish")
    tab.press("Enter")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("not a language code")
    tab.dialog.get_by_label("Into").fill("en")
    tab.press("Enter")
    expect(row).to_contain_text("Loaded")

    tab.button("Style, German → English").click()
    tab.dialog.get_by_label("Style guide").fill("Write <b>plain</b> English.")
    assert not violations(tab)
    tab.button("Save").click()
    expect(tab.dialog).to_be_hidden()
    asked = {"workspace": workspace.name, "source_lang": "de"}
    stored = workspace.http.get("/style-guide", params=asked).json()
    assert stored == {"text": "Write <b>plain</b> English."}
    assert not violations(tab)

    tab.button("Remove, German → English").click()
    tab.button("Remove").click()
    expect(row).to_be_hidden()


def test_the_translator_does_not_wait_for_the_llm(tab, workspace, llm):
    may_answer = threading.Event()
    llm.answers = [lambda text: may_answer.wait(120) and DRAFTS[text]]
    tab.open(workspace.add("\n".join(DRAFTS)))
    expect(tab.row(2)).to_have_attribute("data-state", "drafting")
    may_answer.set()
    expect(tab.field).to_have_text("Der Monitor ist leer.")
    expect(tab.target(2)).to_have_text("Der Monitor ist neu.")
    expect(tab.row(3)).to_have_attribute("data-state", "suggested")
    assert "The dashboard is empty." in llm.prompts[1]

    may_answer.clear()  # From here on the LLM is stuck.
    tab.confirm("Der Leitstand ist leer.")
    expect(tab.field).to_have_text("Der Leitstand ist neu.")
    tab.write("Der Leits")
    expect(tab.field).to_have_attribute("data-completion", re.compile(r"^tand ist neu\."))
    tab.target(3).click()
    expect(tab.row(3).get_by_role("alert")).to_contain_text("The LLM refused the key")
    may_answer.set()
