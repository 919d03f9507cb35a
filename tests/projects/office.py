"""A team's workflow with no server: three people, and engines on one store."""

from redraft.engine import Engine, Model
from redraft.projects import managing
from redraft.projects.actor import Actor
from redraft.projects.documents.adding import add_file
from redraft.projects.documents.delivery import Choices, translated_file
from redraft.projects.documents.reading import Upload
from redraft.projects.documents.versions import add_version
from redraft.projects.revision import searching
from redraft.projects.revision.replacing import Search
from redraft.projects.segments.writing import Change, change_segment
from redraft.store.projects import Assignment
from redraft.store.segments import Work

WORKSPACE = "ours"


def unpaced(done, total):
    pass


def upload(name, content):
    return Upload.of(name, content.encode() if isinstance(content, str) else content)


class Office:
    def __init__(self, store):
        self.store, self.engines = store, {}
        self.ann, self.bob = (
            Person(self, name, False) for name in ("Translator A", "Translator B")
        )
        self.reviewer = Person(self, "Reviewer C", True)

    def pair(self, workspace, source_lang, target_lang):
        return source_lang, target_lang

    def engine(self, workspace, *languages):
        if languages not in self.engines:
            self.engines[languages] = Engine(Model.empty(*languages), self.store)
        return self.engines[languages]

    def catch_up(self, workspace):
        for engine in self.engines.values():
            engine.catch_up(workspace)

    def project(self, *langs, **files):
        """The id of a new project, and then those of its files in the first language."""
        team = [Assignment(lang) for lang in langs or ["de"]]
        project = managing.create(self.ann.actor, "Manual", "en", team, "", None).id
        return project, *(
            self.add(project, name.replace("_", "."), it) for name, it in files.items()
        )

    def add(self, project, name, content):
        actor = self.ann.actor
        return add_file(actor, actor.project(project).project, upload(name, content))[0].id

    def segments(self, document):
        return self.ann.actor.document(document).segments()

    def rows(self, document):
        return [(it.state, it.work.target) for it in self.segments(document)]

    def postedits(self):
        return {it.id: it for it, _ in self.store.iter_postedits(WORKSPACE)}

    def learned(self):
        return sorted(it.target for it in self.postedits().values())

    def download(self, document, **choices):
        return self.file(document, **choices).decode()

    def file(self, document, **choices):
        return translated_file(self.ann.actor.document(document), Choices(**choices))[0]


class Person:
    def __init__(self, office, name, may_review):
        self.office, self.name, self.may_review = office, name, may_review

    @property
    def actor(self):
        return Actor(self.office, WORKSPACE, self.name, self.may_review)

    def do(self, document, position, action, target=None, *, seen=..., comment="", **work):
        """By default as a page does that is up to date. Without a target, the text stays."""
        opened = self.actor.document(document)
        seen = opened.segment(position).work.target if seen is ... else seen
        change = Change(action, Work(target or seen, **work), seen, "rating" in work, comment)
        return change_segment(opened, position, change)[0]

    def replace(self, project, find, new, progress=unpaced, seen=None):
        asked = self.actor.project(project), Search(find, new), searching.Scope()
        return searching.replace_all(*asked, seen or searching.preview(*asked).seen, (), progress)

    def version(self, document, name, content):
        return add_version(self.actor.document(document), upload(name, content), preview=False)
