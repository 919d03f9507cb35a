import pytest

from redraft.engine import Context
from redraft.engine.exchange.files import translate_file
from redraft.projects import managing
from redraft.projects.documents.delivery import Choices, document_file, project_archive
from redraft.store.packages import Packages
from redraft.text.errors import InputError
from tests.formats.agency import lines, pdf, sdltm, text, trados_parts, unzipped, zipped
from tests.formats.reading import xliff
from tests.projects.office import WORKSPACE, unpaced

PARTS = trados_parts() | {"Tm/de-DE/a.sdltm": sdltm((text("Good day."), text("Guten Tag.")))}


def documents(office, project):
    found = office.ann.actor.project(project).documents()
    return {(it.document.target_lang, it.document.name): it.document.id for it in found}


def download(office, project):
    return project_archive(office.ann.actor.project(project), unpaced, Choices())


def changed(before, after):
    before, after = unzipped(before), unzipped(after)
    assert list(before) == list(after)
    return {name: after[name].decode() for name in before if before[name] != after[name]}


def test_a_package_becomes_a_project_with_its_memory_and_goes_back(office):
    project, _ = office.project("de", job_sdlppx=zipped(PARTS))
    ids = documents(office, project)
    assert set(ids) == {("de", "a.docx.sdlxliff"), ("de", "sub/ä.docx.sdlxliff")}
    assert office.learned() == ["Guten Tag."]

    office.ann.do(ids["de", "sub/ä.docx.sdlxliff"], 0, "confirm", "Luke zu.")
    returned = download(office, project)
    assert returned.name == "job.sdlrpx"
    new = changed(zipped(PARTS), returned.content)
    assert new.pop("Job.sdlproj") == PARTS["Job.sdlproj"].replace("ProjectPackage", "ReturnPackage")
    [(path, content)] = new.items()
    assert path == "de-DE/sub/ä.docx.sdlxliff"
    assert 'mid="1">Luke zu.</mrk></target>' in content
    assert 'conf="Translated"' in content


def test_a_new_language_gets_its_files_and_other_files_are_delivered_beside_it(office):
    project, *_ = office.project("de", job_sdlppx=zipped(PARTS), notes_txt="Hello.")
    managing.change(
        office.ann.actor.project(project), managing.Fields({}, {"fr": {}}), managing.Fields()
    )
    office.ann.do(documents(office, project)["fr", "a.docx.sdlxliff"], 0, "confirm", "Ouvrez.")
    files = unzipped(download(office, project).content)
    assert set(files) == {"de/notes.txt", "fr/notes.txt", "job.sdlrpx"}
    assert set(changed(zipped(PARTS), files["job.sdlrpx"])) == {
        "Job.sdlproj",
        "fr-CA/a.docx.sdlxliff",
    }


def test_the_package_is_deleted_with_its_project(office):
    opened = office.ann.actor.project(office.project("de", job_sdlppx=zipped(PARTS))[0])
    kept = Packages(office.store.database, opened.project)
    assert kept.get("job.sdlppx")
    managing.delete(opened)
    assert kept.get("job.sdlppx") is None


def without(name):
    return zipped({path: it for path, it in PARTS.items() if path != name})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(PARTS)[:-200], "is damaged, or is no Trados package"),
        (without("Job.sdlproj"), "lacks its project file"),
        (without("de-DE/a.docx.sdlxliff"), "lacks de-DE/a.docx.sdlxliff"),
        (
            zipped(PARTS | {"de-DE/sub/ä.docx.sdlxliff": "<xliff><file>"}),
            "ä.docx.sdlxliff.*cut off",
        ),
        (zipped(PARTS | {"Tm/b.sdltm": sdltm(("<Text>", ""))}), "b.sdltm: is a damaged"),
        (zipped(trados_parts(["pl-PL"])), "is en-US to pl-PL, and not en to de"),
        (zipped(trados_parts(["de-DE", "de-CH"])), "has both de-DE and de-CH"),
    ],
    ids=range(7),
)
def test_a_bad_package_is_refused_with_its_cause_and_nothing_is_stored(office, data, cause):
    [project] = office.project()
    with pytest.raises(InputError, match=f"job.sdlppx.*{cause}"):
        office.add(project, "job.sdlppx", data)
    kept = Packages(office.store.database, office.ann.actor.project(project).project)
    assert (documents(office, project), office.learned(), kept.get("job.sdlppx")) == ({}, [], None)


def test_a_whole_package_is_translated_at_once(office):
    engine = office.engine(WORKSPACE, "en", "fr")
    result = translate_file(engine, zipped(PARTS), "job.sdlppx", Context())
    assert set(changed(zipped(PARTS), result.data)) == {
        "Job.sdlproj",
        "fr-CA/a.docx.sdlxliff",
        "fr-CA/sub/ä.docx.sdlxliff",
    }


def test_a_memoq_archive_keeps_its_skeleton(office):
    unit = '<trans-unit id="1" mq:status="NotStarted"><source>Yes.</source><target/></trans-unit>'
    sent = zipped({"document.mqxliff": xliff(unit), "skeleton.xml": "<skeleton/>"})
    _, id = office.project(a_mqxlz=sent)
    office.ann.do(id, 0, "confirm", "Ja.")
    returned = document_file(office.ann.actor.document(id), Choices())
    expected = unit.replace("NotStarted", "ManuallyConfirmed").replace(
        "<target/>", '<target state="translated">Ja.</target>'
    )
    [(name, content)] = changed(sent, returned.content).items()
    assert (returned.name, name, expected in content) == ("a.de.mqxlz", "document.mqxliff", True)


def test_a_pdf_is_delivered_as_word(office):
    _, id = office.project(offer_pdf=pdf(lines(50, 100, "Yes.")))
    office.ann.do(id, 0, "confirm", "Ja.")
    returned = document_file(office.ann.actor.document(id), Choices())
    assert returned.name == "offer.de.docx"
    assert b">Ja.<" in unzipped(returned.content)["word/document.xml"]
