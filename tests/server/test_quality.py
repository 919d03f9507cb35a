"""The editor's routes for quotes, checks, replacing, changed terms and previews."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from redraft.server.traffic.bulk import JobCancelledError, RunningJob
from tests.editor.workspace import Workspace


class Job:
    """A project of one file, whose segments are confirmed as they are given."""

    def __init__(self, client, workspace, pairs, name="a.txt"):
        self.workspace = Workspace(client, workspace)
        self.call, self.send = self.workspace.call, self.workspace.send
        self.id = self.workspace.add("\n\n".join(source for source, _ in pairs), name)
        self.document = f"/projects/-/documents/{self.id}"
        self.project = f"/projects/{self.call('GET', self.document)['project']}"
        for position, (_, target) in enumerate(pairs):
            if target:
                self.confirm(position, target)

    def confirm(self, position, target):
        old = self.workspace.segments(self.id)[position]["target"]
        assert self.workspace.change(self.id, position, "confirm", target, old).is_success

    def finished(self):
        return [
            it["target"] for it in self.workspace.segments(self.id) if it["state"] == "confirmed"
        ]

    def flagged(self, path):
        flagged = self.call("GET", f"{path}/findings")["flagged"]
        found = ((it["row"]["number"], f) for it in flagged for f in it["findings"])
        return [(number, f["check"]) for number, f in found if not f["dismissed"]]


PUMPS = [
    ("Check the pump.", "Prüfe die Pumpe."),
    ("Stop 2 pumps now.", "Stoppe jetzt 2 Pumpen."),
    ("Clean the pump.", None),
]


@pytest.fixture
def job(client):
    return Job(client, "ours", PUMPS)


def test_a_quote_leaves_out_the_projects_own_work(client, job):
    assert job.call("GET", f"{job.project}/quote")["figures"]["words"]["new"] == 10
    later = Job(client, "ours", [(source, None) for source, _ in [*PUMPS, PUMPS[0]]])
    words = later.call("GET", f"{later.project}/quote")["files"][0]["figures"]["words"]
    assert [words[band] for band in ("exact", "75-84", "repetitions", "new")] == [7, 3, 3, 0]
    sheet = later.send("GET", f"{later.project}/quote", {"format": "xlsx"}).content
    assert load_workbook(BytesIO(sheet))["Words"]["C2"].value == 13


def test_a_segment_is_not_its_own_match(job):
    assert job.call("GET", f"/editor/documents/{job.id}/matches") == {"2": 75}


def test_a_finding_is_the_same_live_and_in_reports_until_it_is_dismissed(client, job):
    path, typed = f"{job.document}/segments/1/findings", {"target": "Stoppe jetzt die Pumpen."}
    [finding] = job.call("POST", path, json=typed)
    assert (finding["message"], finding["serious"]) == ("The number 2 is missing.", True)
    assert job.flagged(job.project) == []
    job.confirm(1, typed["target"])
    assert job.flagged(job.project) == job.flagged(job.document) == [(2, "numbers")]

    other = Job(client, "theirs", [(PUMPS[1][0], typed["target"])])
    job.call("PUT", f"/projects/-/dismissals/{finding['id']}")
    assert job.flagged(job.project) == []
    assert job.call("POST", path, json=typed)[0]["dismissed"]
    assert other.flagged(other.project) == [(1, "numbers")]
    job.call("DELETE", f"/projects/-/dismissals/{finding['id']}")
    assert job.flagged(job.project) == [(2, "numbers")]


def test_a_text_is_compared_with_its_repetitions(client):
    job = Job(client, "ours", [PUMPS[0], (PUMPS[0][0], None)])
    typed = {"target": "Teste die Pumpe."}
    [finding] = job.call("POST", f"{job.document}/segments/1/findings", json=typed)
    assert "“Prüfe die Pumpe.”" in finding["message"]


def test_a_replacement_is_what_its_preview_showed_and_can_be_undone(client, job):
    search, path = {"find": "pumpe", "replace": "düse"}, f"/editor{job.project}/replacements"
    preview = job.call("POST", f"{path}/preview", json=search)
    new = ["Prüfe die Düse.", "Stoppe jetzt 2 Düsen."]
    assert [it["after"] for it in preview["listed"]] == new
    job.confirm(2, "Putze die Pumpe.")
    assert job.send("POST", path, json=search | {"seen": preview["seen"]}).status_code == 409

    seen = job.call("POST", f"{path}/preview", json=search)["seen"]
    done = job.call("POST", path, json=search | {"seen": seen, "spared": [[job.id, 2]]})
    assert job.finished() == [*new, "Putze die Pumpe."]
    assert sorted(job.workspace.learned()) == sorted(job.finished())
    [listed] = job.call("GET", f"/editor{job.project}/rewrites")
    assert (listed["id"], listed["segments"]) == (done["id"], 2)

    undo = f"/editor/rewrites/{done['id']}"
    assert Workspace(client, "theirs").send("DELETE", undo).status_code == 404
    job.confirm(0, "Teste die Düse.")
    assert job.call("DELETE", undo) == {"id": None, "changed": 1, "skipped": 1}
    assert job.finished()[:2] == ["Teste die Düse.", PUMPS[1][1]]
    assert job.call("GET", f"/editor{job.project}/rewrites") == []


def test_a_new_term_lists_and_mends_the_finished_segments_that_break_it(client, job):
    Job(client, "theirs", PUMPS)
    term = job.call("POST", "/glossary", json={"source": "pump", "target": "Düse"})["id"]
    broken = job.call("GET", f"/editor/terms/{term}/breaches")
    assert [broken] == job.call("GET", f"/editor{job.project}/breaches")
    assert (broken["former"], broken["segments"]) == ("Pumpe", 2)
    query = {"term": term, "former": broken["former"]}
    offer = job.call("GET", f"/editor/documents/{job.id}/segments/1/rewording", query)
    changes = {"changes": [{"document": job.id, "position": 1, **offer}]}
    assert job.call("POST", f"/editor/terms/{term}/rewordings", json=changes)["changed"] == 1
    assert job.finished() == [PUMPS[0][1], "Stoppe jetzt 2 Düsen."]
    assert job.call("POST", f"/editor/terms/{term}/rewordings", json=changes)["skipped"] == 1

    job.call("PUT", f"/projects/-/dismissals/{broken['listed'][0]['finding']}")
    assert job.call("GET", f"/editor{job.project}/breaches") == []


def test_a_preview_shows_both_languages(client):
    job = Job(client, "ours", [("# Pumps", "Pumpen"), ("Not yet.", None)], "a.md")
    pages = job.call("GET", f"/editor/documents/{job.id}/preview")
    assert "<h1>Pumps</h1>" in pages["source"]
    assert "<h1>Pumpen</h1>\n<p>Not yet.</p>" in pages["target"]
    policy = client.get("/editor/preview-frame").headers["content-security-policy"]
    assert policy.startswith("sandbox allow-same-origin; default-src 'none';")


def test_a_cancelled_replacement_says_what_it_did(job, monkeypatch):
    def cancel_after_one(self, done, total):
        if done:
            raise JobCancelledError

    monkeypatch.setattr("redraft.projects.revision.rewrites._PART", 1)
    monkeypatch.setattr(RunningJob, "progress", cancel_after_one)
    search, path = {"find": "pumpe", "replace": "düse"}, f"/editor{job.project}/replacements"
    seen = job.call("POST", f"{path}/preview", json=search)["seen"]
    answer = job.send("POST", path, json=search | {"seen": seen})
    assert answer.json()["detail"] == "the job was cancelled after changing 1 segment"
    assert [it["segments"] for it in job.call("GET", f"/editor{job.project}/rewrites")] == [1]
