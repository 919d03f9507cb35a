"""A server with keys in this process, and the people who work on it."""

from fastapi.testclient import TestClient

from redraft.engine import Engine, Model
from redraft.server.app import create_app
from redraft.store.keys import Keys, Rights
from tests.editor.workspace import Workspace


class Team:
    def __init__(self, store):
        engines = [Engine(Model.empty("en", lang), store) for lang in ("de", "fr")]
        self.store, self.app = store, create_app(engines)
        self.translator = self.person("Translator A", Rights.POSTEDIT)
        self.reviewer = self.person("Reviewer B", Rights.REVIEW)
        self.manager = self.person("Manager C", Rights.ADMIN)

    def person(self, name, rights, workspace="ours"):
        return self.holder(Keys(self.store.database).create(workspace, rights, name), workspace)

    def holder(self, key, workspace="ours"):
        headers = {"Authorization": f"Bearer {key}"}
        return Workspace(TestClient(self.app, "http://localhost", headers=headers), workspace)

    def project(self, *langs, **files):
        """The id of a new project, and then those of its files in the first language."""
        assignments = [{"target_lang": lang} for lang in langs or ["de"]]
        new = {"name": "Manual", "source_lang": "en", "assignments": assignments}
        id = self.manager.call("POST", "/projects", json=new)["id"]
        names = {name.replace("_", "."): content for name, content in files.items()}
        return id, *(self.manager.add(content, name, project=id) for name, content in names.items())
