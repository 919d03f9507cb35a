"""A source file, its translation and their lock, synced with an office's store."""

from redraft.engine import Engine, Model
from redraft.engine.translate.translation import Translation
from redraft.projects.sync.checking import check_file
from redraft.projects.sync.job import Job, Policy
from redraft.projects.sync.lock import read_records
from redraft.projects.sync.mirror import Mirror
from redraft.projects.sync.plan import address_of
from redraft.projects.sync.syncing import sync_file
from redraft.store.synced import Synced


class Tilde(Engine):
    """Its translation of anything is that with a tilde before it. A longer one scores worse."""

    def translate(self, text, *_, **__):
        return Translation(f"~{text}", expected_edit_rate=len(text) / 10)


class Checkout:
    def __init__(self, office, suffix, source="", target="", lang="de", project="App"):
        self.office, self.suffix, self.lang, self.project = office, suffix, lang, project
        self.source, self.target, self.lock = source, target, ""
        office.engines.setdefault(("en", lang), Tilde(Model.empty("en", lang), office.store))

    def job(self, **policy):
        names = (f"{it}.{self.suffix}" for it in ("en", self.lang))
        files = self.source.encode(), self.target.encode()
        return Job(self.project, "en", self.lang, *names, *files, self.lock, Policy(**policy))

    def sync(self, **policy):
        """It also makes sure that a second one would change nothing."""
        actor = self.office.ann.actor
        outcome = sync_file(actor, job := self.job(**policy))
        after = job.after(outcome)
        self.target, self.lock = after.target.decode(), after.lock
        learned = self.office.postedits()
        again = sync_file(actor, after)
        assert (again.target, again.lock, self.office.postedits()) == (None, self.lock, learned)
        is_sealed = after.seal in Synced(actor.database).seals(actor.workspace, self.project, "en")
        assert is_sealed != ("conflicts" in outcome.counts)
        return outcome

    def check(self, **policy):
        outcome = check_file(self.office.ann.actor, self.job(**policy))
        return [(it.key, it.kind) for it in outcome.notes if it.level == "error"]

    def states(self):
        return [it.state for it in read_records(self.lock) if it.state not in ("copy", "own")]

    @property
    def document(self):
        return Mirror.find(self.office.ann.actor, address_of(self.job())).opened.document.id

    def review(self, source, target=None, action="confirm", **more):
        position = next(
            it.position for it in self.office.segments(self.document) if it.source == source
        )
        self.office.reviewer.do(self.document, position, action, target, **more)

    def edit(self, old, new):
        assert old in self.target
        self.target = self.target.replace(old, new)
