"""Projects, and the people of a workspace."""

import io
import zipfile
from contextlib import closing

from redraft.engine.exchange.restoring import restore_backup
from redraft.store.backup import back_up
from redraft.store.keys import Rights
from redraft.store.store import Store
from tests.editor.team import Team


def test_a_project_gains_and_loses_languages_with_all_its_files(team):
    manager = team.manager
    project, german, _ = team.project(a_txt="One", b_md="# Two")
    path = f"/projects/{project}"
    manager.do(german, 0, "confirm", "Eins")
    french = {"target_lang": "fr", "translator": "Translator A", "reviewer": ""}
    change = {"name": " Handbook ", "due": "2027-03-31", "assignments": [french]}
    manager.call("PATCH", path, json=change)
    changed = manager.call("PATCH", path, json={})
    assert (changed["name"], changed["due"]) == ("Handbook", "2027-03-31")
    assert changed["assignments"][1] == french
    assert manager.call("GET", "/projects") == [changed]
    files = {(it["name"], it["target_lang"]) for it in changed["documents"]}
    assert files == {(name, lang) for name in ("a.txt", "b.md") for lang in ("de", "fr")}

    assert manager.call("GET", "/editor/names")[german] == "a.txt (de)"

    left = manager.call("DELETE", f"{path}/languages/de")["documents"]
    assert [it["target_lang"] for it in left] == ["fr", "fr"]
    assert manager.send("DELETE", f"{path}/languages/fr").status_code == 422
    manager.call("DELETE", path)
    assert (manager.call("GET", "/projects/-/documents"), manager.learned()) == ([], ["Eins"])


def test_what_cannot_be_done_to_a_project_is_refused_with_its_cause(team):
    project, _ = team.project(a_txt="One")
    path, send = f"/projects/{project}", team.manager.send
    again = {"files": {"file": ("a.txt", b"Two")}}
    twice = {"name": "a", "source_lang": "en", "assignments": [{"target_lang": "de"}] * 2}
    for answer, cause in [
        (send("POST", f"{path}/documents", **again), "new version"),
        (send("POST", "/projects", json=twice), "once"),
        (send("PATCH", path, json={"name": " "}), "name"),
        (send("PATCH", path, json={"due": "2027-02-30"}), "due"),
        (send("PATCH", path, json={"assignments": [{"target_lang": "ja"}]}), "ja"),
    ]:
        assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)


def test_another_workspace_reaches_nothing_of_a_project_or_its_people(team):
    project, document = team.project(a_txt="One")
    rival = team.person("Manager D", Rights.ADMIN, "theirs")
    key = team.manager.call("GET", "/editor/people/keys")[0]["id"]
    file = {"files": {"file": ("b.txt", b"Two")}}
    for method, path, request in [
        *[(verb, f"/projects/{project}", {"json": {}}) for verb in ("GET", "PATCH", "DELETE")],
        ("POST", f"/projects/{project}/documents", file),
        ("GET", f"/projects/{project}/documents", {}),
        ("POST", f"/projects/-/documents/{document}/versions", file),
        ("GET", f"/projects/{project}/documents/{document}/segments/0/history", {}),
        ("GET", f"/editor/documents/{document}/events", {"query": {"revision": 0, "sequence": 0}}),
        ("PUT", f"/editor/people/keys/{key}", {"json": {"role": "manager"}}),
        ("DELETE", f"/editor/people/keys/{key}", {}),
    ]:
        assert rival.send(method, path, **request).status_code == 404, path
    lists = [rival.call("GET", it) for it in ("/projects", "/editor/names", "/editor/workspaces")]
    assert lists == [[], {}, ["theirs"]]
    assert rival.call("GET", "/editor/people") == [{"name": "Manager D", "role": "manager"}]


def test_a_manager_invites_promotes_and_revokes(team):
    manager, path = team.manager, "/editor/people/keys"
    invitation = {"name": "Translator D", "role": "translator"}
    assert team.reviewer.send("POST", path, json=invitation).status_code == 403
    invited = team.holder(manager.call("POST", path, json=invitation)["key"])
    assert manager.send("POST", path, json=invitation).status_code == 422
    *_, own, theirs = (f"{path}/{key['id']}" for key in manager.call("GET", path))

    manager.call("PUT", theirs, json={"role": "reviewer"})
    session = invited.call("GET", "/editor/session")
    assert (session["name"], session["role"]) == ("Translator D", "reviewer")
    assert manager.send("DELETE", own).status_code == 422
    manager.call("DELETE", theirs)
    assert invited.send("GET", "/editor/session").status_code == 401
    assert len(manager.call("GET", "/editor/people")) == 3


def test_a_document_is_found_under_its_own_project_only(team):
    (ours, document), (other, _) = team.project(a_txt="One"), team.project(b_txt="Two")
    for project, status in (ours, 200), ("-", 200), (other, 404):
        path = f"/projects/{project}/documents/{document}/download"
        assert team.manager.send("GET", path).status_code == status
    listed = team.manager.call("GET", f"/projects/{ours}/documents")
    assert [it["id"] for it in listed] == [document]


def test_each_person_resumes_at_their_own_place(team):
    _, document = team.project(a_txt="One\nTwo\nThree")
    path = f"/projects/-/documents/{document}"
    team.translator.call("PUT", f"/editor/documents/{document}/place", json={"position": 2})
    team.reviewer.call("PUT", f"/editor/documents/{document}/place", json={"position": 1})
    people = team.translator, team.reviewer, team.manager
    assert [person.call("GET", path)["place"] for person in people] == [2, 1, None]


def test_a_bilingual_files_translations_go_to_one_language(team):
    def po(lang, target):
        return f'msgid ""\nmsgstr "Language: {lang}\\n"\n\nmsgid "Yes"\nmsgstr "{target}"\n'

    project, *_ = team.project(a_po=po("de", "Ja"), b_po=po("", "Ja"))
    path = f"/projects/{project}"
    team.manager.call("PATCH", path, json={"assignments": [{"target_lang": "fr"}]})
    team.manager.add(po("fr", "Oui"), "a.po", project=project)
    documents = team.manager.call("GET", path)["documents"]
    assert {(it["name"], it["target_lang"]): it["progress"]["done"] for it in documents} == {
        ("a.po", "de"): 1,
        ("a.po", "fr"): 1,
        ("b.po", "de"): 1,
        ("b.po", "fr"): 0,
    }


def test_each_file_of_a_download_has_its_own_place_in_its_folder(team):
    project, _ = team.project(a_txt="One")
    for name in ("../A.txt", "A.txt"):
        team.manager.add("Two", name, project=project)
    archive = team.manager.send("GET", f"/projects/{project}/download").content
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == [
        "de/a.txt",
        "de/.._A.txt",
        "de/A (2).txt",
    ]


def test_a_backup_holds_projects_review_and_effort(tmp_path):
    def seen_by(person):
        routes = "/projects", "/editor/statistics", f"/projects/-/documents/{document}"
        return [person.call("GET", it) for it in routes], person.history(document, 0)

    with closing(Store(tmp_path / "old.db")) as store:
        team = Team(store)
        _, document = team.project(a_txt="One\nOne")
        team.translator.do(document, 0, "confirm", "Ein", seconds=5)
        team.reviewer.do(document, 0, "reject", comment="Count.")
        team.reviewer.do(document, 0, "approve", "Eins", seconds=7)
        team.reviewer.call("PUT", f"/editor/documents/{document}/place", json={"position": 1})
        before, headers = seen_by(team.reviewer), team.reviewer.http.headers
    back_up(tmp_path / "old.db", tmp_path / "backup")
    restore_backup(tmp_path / "backup", tmp_path / "new.db")
    with closing(Store(tmp_path / "new.db")) as store:
        assert seen_by(Team(store).holder(headers["authorization"].split()[1])) == before
