from datetime import UTC, datetime

from redraft.server.upkeep import Upkeep
from redraft.store import jobs, rows
from redraft.store.jobs import Answer, Jobs
from redraft.store.schema import jobs as table
from redraft.store.terms import new_term


def upkeep_of(client):
    return Upkeep(client.app.state.service, client.app.state.traffic)


def test_what_another_process_wrote_is_read_before_a_request_needs_it(connect, store, monkeypatch):
    client = connect()
    store.put_terms([new_term(("en", "de"), "door", "Pforte", "acme")])
    upkeep_of(client).do_round()
    monkeypatch.setitem(rows.TO_RECORD, "term", None)  # Reading a term now would fail.
    answer = client.post("/translate", json={"text": "door", "workspace": "acme"})
    assert answer.json()["translation"] == "Pforte"


def test_a_job_that_falls_silent_has_failed_and_an_old_result_is_deleted(connect, store):
    stored = Jobs(store.database, "acme")
    for id, age in {"new": jobs.SILENCE / 2, "silent": jobs.SILENCE, "old": jobs.LIFETIME}.items():
        stored.begin(id, "translation", "a.txt", "")
        if id == "old":
            stored.end(id, "done", 1, 1, None, Answer(200, {}, b"text"))
        with store.database.write() as connection:
            connection.execute(
                table.update().filter_by(id=id).values(updated=datetime.now(UTC) - age)
            )
    upkeep_of(connect()).do_round()
    assert {job.id: job.state for job in stored.all()} == {"new": "waiting", "silent": "failed"}
