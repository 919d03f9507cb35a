"""Each person's figures come from their own acts alone."""

import pytest

from redraft.engine import Context
from redraft.projects import memory
from redraft.projects.effort.statistics import measure


def effort(office, name):
    """The same in the list of translators and under the filter."""
    [listed] = (it.effort for it in measure(office.ann.actor).translators if it.id == name)
    assert measure(office.ann.actor, translator=name).total == listed
    return listed.segments, listed.seconds, listed.edit_rate, listed.rating


ACTS = {
    "corrects": lambda it, at: it.bob.do(
        at, 0, "confirm", "Mach das Tor auf", seconds=15, rating=1
    ),
    "approves": lambda it, at: it.reviewer.do(at, 0, "approve", "Mach das Tor auf", seconds=15),
    "sends back": lambda it, at: it.reviewer.do(at, 0, "reject", comment="No.", seconds=15),
    "un-confirms": lambda it, at: it.bob.do(at, 0, "unconfirm"),
    "edits the memory": lambda it, at: memory.change_postedit(
        it.bob.actor, f"{at}.1", {"target": "Tor auf"}, [{}]
    ),
}


@pytest.mark.parametrize("act", ACTS)
def test_a_colleagues_act_leaves_them_as_they_are(office, act):
    _, document = office.project(a_txt="Open the red door")
    office.ann.do(
        document, 0, "confirm", "Öffne die rote Tür", mt="Öffne die rote door", seconds=10, rating=3
    )
    ACTS[act](office, document)
    assert effort(office, "Translator A") == (1, 10, 0.25, 3)


def test_each_is_measured_by_their_own_edits(office):
    _, document = office.project(a_txt="Open the red door")
    office.ann.do(
        document, 0, "confirm", "Öffne die rote Tür", mt="Open the rote door", seconds=10, rating=3
    )
    office.bob.do(
        document, 0, "confirm", "Öffne die rote Pforte", mt="Open the rote door", seconds=14
    )
    assert effort(office, "Translator A") == (1, 10, 0.75, 3)
    assert effort(office, "Translator B") == (1, 4, 0.25, None)


def test_so_for_a_postedit_of_another_tool_until_it_is_forgotten(office):
    engine, context = office.engine("ours", "en", "de"), Context("ours", translator="T")
    id = engine.learn("Open the door", "Öffne die Tür", context, mt="Öffne die Tür", seconds=5)
    memory.change_postedit(office.bob.actor, id, {"target": "Tor auf"}, [{}])
    assert effort(office, "T") == (1, 5, 0, None)
    memory.forget(office.bob.actor, "postedit", [id])
    assert measure(office.bob.actor).translators == []
