import json
from contextlib import contextmanager
from datetime import timedelta
from itertools import count, pairwise

import pytest
import sqlalchemy as sa

from redraft.projects.documents.adding import delete_documents
from redraft.projects.quote.project import Quote, analyze
from redraft.store import schema, staging
from redraft.text.errors import InputError
from tests.projects.crashing import crashing


def po(lang, *pairs):
    header = f'msgid ""\nmsgstr "Language: {lang}\\n"\n\n' * bool(lang)
    return header + "\n".join(f'msgid "{source}"\nmsgstr "{target}"\n' for source, target in pairs)


def stored_segments(office):
    with office.store.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(schema.segments))


def test_a_file_is_added_in_all_languages_or_in_none(office, monkeypatch):
    monkeypatch.setattr(staging, "_ROWS", 2)
    monkeypatch.setattr(staging, "_ABANDONED", timedelta(0))
    [project] = office.project("de", "fr")
    for at in count(1):
        with crashing(office.store, at) as crashed:
            office.add(project, "a.txt", "One\nTwo\nThree")
        if not crashed:
            break
        assert office.ann.actor.open_all() == []
        staging.sweep(office.store.database)
        assert stored_segments(office) == 0
    assert (at > 6, len(office.ann.actor.open_all()), stored_segments(office)) == (True, 2, 6)


def test_a_large_file_is_stored_and_deleted_in_short_transactions(office, monkeypatch):
    monkeypatch.setattr(staging, "_ROWS", 2)
    [project], sizes = office.project("de", "fr"), [0]
    write = office.store.database.write

    @contextmanager
    def counted():
        with write() as connection:
            yield connection
        sizes.append(stored_segments(office))

    monkeypatch.setattr(office.store.database, "write", counted)
    office.add(project, "a.txt", "One\nTwo\nThree\nFour\nFive")
    actor = office.ann.actor
    delete_documents(actor, lambda: [it.document for it in actor.open_all()])
    assert (max(sizes), sizes[-1]) == (10, 0)
    assert max(abs(after - before) for before, after in pairwise(sizes)) == 2


def test_a_new_version_is_finished_by_a_retry_after_a_crash(office):
    _, document = office.project("de", "fr", "es", a_txt="One")
    for at in count(1):
        with crashing(office.store, at) as crashed:
            office.ann.version(document, "b.txt", "One\nTwo")
        if not crashed:
            break
    found = {
        (it.document.name, it.document.version, len(it.segments()))
        for it in office.ann.actor.open_all()
    }
    assert found == {("b.txt", 2, 2)}


def test_a_template_updates_the_files_of_each_language_and_a_translation_only_its_own(office):
    [project] = office.project("de", "fr")
    german, french = (
        office.add(project, "app.po", po(*it))
        for it in [("de", ("Open", "Auf")), ("fr", ("Open", "Ouvrir"))]
    )
    office.ann.version(german, "app.po", po("de", ("Open", "Öffnen")))
    assert office.rows(french) == [("imported", "Ouvrir")]
    office.ann.version(german, "app.po", po("", ("Open", ""), ("Close", "")))
    assert office.rows(german) == [("imported", "Öffnen"), ("new", None)]
    assert office.rows(french) == [("imported", "Ouvrir"), ("new", None)]
    assert 'msgstr "Ouvrir"' in office.download(french)


def test_a_long_key_over_many_strings_is_refused(office):
    content = json.dumps({"k" * 20_000: {str(n): "Open" for n in range(20)}})
    with pytest.raises(InputError, match="key of segment 1 has over 1,000"):
        office.project(a_json=content)
    assert stored_segments(office) == 0


def test_an_empty_file_is_called_so(office):
    with pytest.raises(InputError, match=r"a\.docx is empty"):
        office.project(a_docx=b"")


def test_work_on_a_project_does_not_change_its_quote(office):
    def words():
        figures = Quote.of(analyze(office.ann.actor.project(project))).figures["words"]
        return figures["exact"], figures["repetitions"], figures["new"]

    keyed = (
        po("", ("Open it", "Auf"), ("Close it now", ""))
        + '\nmsgctxt "b"\nmsgid "Close it now"\nmsgstr ""\n'
    )
    project, first, second = office.project(a_po=keyed, b_txt="Wait\nWait")
    assert words() == (2, 1, 7)  # The editor fills no string of another key.
    office.reviewer.do(first, 0, "approve", "Öffnen")
    office.ann.do(first, 0, "unconfirm")
    office.ann.do(second, 0, "confirm", "Warten")
    delete_documents(office.ann.actor, lambda: [office.ann.actor.document(second).document])
    office.add(project, "b.txt", "Wait\nWait")
    assert words() == (2, 1, 7)
