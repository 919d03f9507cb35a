"""Three people act at random, from stale views, while the store crashes now and then."""

import random
import re
from collections import defaultdict
from contextlib import closing, suppress
from itertools import product

import pytest

from redraft.projects.errors import ConflictError, ForbiddenError, NotFoundError
from redraft.projects.revision import rewrites
from redraft.projects.revision.undo import undo
from redraft.projects.segments import history, recutting
from redraft.projects.segments.batches import approve_all
from redraft.projects.segments.repetitions import identity_of
from redraft.store.rewrites import Rewrites
from redraft.store.store import Store
from redraft.text.errors import InputError
from tests.projects.crashing import crashing
from tests.projects.files import FILES, read_back
from tests.projects.office import Office, unpaced

SENTENCES = [
    *("Open the <b>red</b> valve.", "Open the red valve.", "Never open the <i>red</i> valve."),
    *('Read <a href="g">the guide</a> first.', "Read the guide first.", "Call us."),
]
WORDS = "Ventil", "Hahn", "Rohr", "Pumpe"
ACTS = [*["write"] * 8, "look", "look", "replace", "replace", "undo", "undo", "approve_all"]
ACTS += ["version", "split", "join"]


class Run:
    def __init__(self, store, seed):
        self.random, self.office = random.Random(seed), Office(store)
        self.people = self.office.ann, self.office.bob, self.office.reviewer
        self.project, *self.documents = self.office.project(**{it: self.file(it) for it in FILES})
        self.views = {person: self.segments() for person in self.people}
        self.states = set()  # All that any segment has been in.
        self.delivered = {}  # By document, its segments when its download was last checked.
        self.acknowledged = {}  # By document and position, the last text that was written there.
        self.approved = set()  # Each text that a reviewer has sent, or has seen and approved.

    def file(self, name):
        return FILES[name]([self.random.choices(SENTENCES, k=2) for _ in range(2)])

    def segments(self):
        return [(id, it) for id in self.documents for it in self.office.segments(id)]

    def step(self):
        person, act = self.random.choice(self.people), self.random.choice(ACTS)
        may_crash = self.random.random() < 0.2
        at, before = (self.random.randint(1, 12), self.state()) if may_crash else (10**6, None)
        with crashing(self.office.store, at) as crashed:
            refusals = (InputError,) if act in ("split", "join") else ()
            with suppress(ConflictError, ForbiddenError, NotFoundError, *refusals):
                getattr(self, act)(person, *self.random.choice(self.views[person]))
        if crashed:
            self.office.engines.clear()  # The process starts again.
            assert act in ("replace", "undo") or self.state() == before

    def state(self):
        return [
            (id, it.position, it.state, it.work) for id, it in self.segments()
        ], self.office.postedits()

    def look(self, person, *_):
        self.views[person] = self.segments()

    def write(self, person, document, segment):
        seen = segment.work.target
        action = self.random.choice(
            ["save", "confirm", "confirm", "approve", "reject", "unconfirm"][: 6 if seen else 4]
        )
        text = seen
        if not seen or (action in ("save", "confirm", "approve") and self.random.random() < 0.7):
            tag = self.random.choice(['<g id="1">{}</g>', "{}", '<g id="2">{}</g>'])
            text = f"{tag.format(self.random.choice(WORDS))} Nummer {self.random.randrange(1000)}."
        found = person.actor.document(document).segment(segment.position)
        person.do(document, segment.position, action, text, seen=seen, comment="Why?")
        is_own_echo = (found.cause, found.author) == ("repetition", person.name)
        assert found.work.target in (seen, text) or is_own_echo
        if action != "save":
            self.acknowledged[document, segment.position] = text
        if action == "approve":
            self.approved.add(text)
        self.look(person)

    def replace(self, person, *_):
        old, new = self.random.sample(WORDS, 2)
        if person.may_review:  # The preview shows each new text.
            self.approved |= {
                it.work.target.replace(old, new)
                for _, it in self.segments()
                if it.state == "approved"
            }
        person.replace(self.project, old, new)

    def undo(self, person, *_):
        if listed := Rewrites(self.office.store.database, "ours").latest(self.project):
            undo(person.actor, self.random.choice(listed).id, unpaced)

    def approve_all(self, person, document, _):
        seen = {
            it.position: it.work.target
            for id, it in self.views[person]
            if id == document and it.done
        }
        approve_all(person.actor.document(document), seen)
        self.approved.update(seen.values())

    def version(self, person, document, _):
        name = person.actor.document(document).document.name
        person.version(document, name, self.file(name))

    def split(self, person, document, segment):
        offset = self.random.randrange(len(segment.source))
        recutting.split(person.actor.document(document), segment.position, offset)

    def join(self, person, document, segment):
        opened = person.actor.document(document)
        if second := person.actor.documents.following(opened.document, segment.position):
            recutting.join(opened, segment.position, second.position)

    def check(self):
        postedits, groups = self.office.postedits(), defaultdict(set)
        histories = {}
        for document in self.documents:
            opened = self.office.ann.actor.document(document)
            segments = opened.segments()
            found = history.history_of(opened).entries([it.position for it in segments])
            histories |= {(document, it.position): (it, found[it.position]) for it in segments}
            self.check_download(opened.document, segments)
        for (document, _), (it, entries) in histories.items():
            text, postedit = it.work.target, postedits.get(it.postedit)
            if written := self.acknowledged.get((document, it.position)):
                assert written in {text, *(entry.after for entry in entries)}
            self.states.add(it.state)
            assert it.state != "approved" or (
                text in self.approved and postedit.reviewer == "Reviewer C"
            )
            assert it.state != "rejected" or postedit is None
            # A finished segment is learned. A draft is so only if it was finished and then edited.
            assert not it.done or postedit.target == text
            assert postedit is None or it.done or entries[-1].action == "save"
            if it.state == "confirmed":
                groups[identity_of(it)].add(text)
        assert all(len(texts) == 1 for texts in groups.values())

        with self.office.engine("ours", "en", "de").system("ours").workspace.reading() as memory:
            assert {id: it.postedit for id, it in memory.by_id.items()} == postedits

    def check_download(self, document, segments):
        if self.delivered.get(document.id) == (document, segments):
            return
        self.delivered[document.id] = document, segments
        text = read_back(document.name, self.office.file(document.id, with_outdated=True))
        assert "<" not in text
        for it in segments:
            assert all(mark in text for mark in re.findall(r"\d+\.", it.work.target or ""))


LONGER = [("postgresql", 0), *product(["sqlite", "postgresql"], range(1, 4))]


@pytest.mark.parametrize(
    ("location", "seed"),
    [("sqlite", 0), *(pytest.param(*it, marks=pytest.mark.slow) for it in LONGER)],
    indirect=["location"],
)
def test_nothing_is_lost_mixed_up_or_wrongly_delivered(location, seed, monkeypatch):
    monkeypatch.setattr(rewrites, "_PART", 2)
    with closing(Store(location)) as store:
        run = Run(store, f"{seed} {'://' in location}")
        for _ in range(120):
            run.step()
            run.check()
        assert run.states >= {"new", "draft", "confirmed"}
