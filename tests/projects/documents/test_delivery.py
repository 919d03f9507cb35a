import io
import json
import zipfile

import pytest

from redraft.projects.documents.delivery import Choices, Readiness, project_archive, readiness
from tests.projects.files import as_xliff
from tests.projects.office import unpaced


def test_a_tag_that_a_new_version_drops_never_becomes_text(office):
    _, document = office.project(a_md="Press **Start** or see [the guide](a) and `run` it.")
    typed = 'Drücke <g id="1">Start</g> oder lies <g id="2">die Anleitung</g> und <x id="3"/> es.'
    office.ann.do(document, 0, "confirm", typed)
    office.ann.version(document, "a.md", "Press Start or see [the guide](a) and start it.")
    [segment] = office.segments(document)
    office.ann.do(document, segment.position, "confirm")
    assert office.download(document) == "Drücke Start oder lies [die Anleitung](a) und  es."


@pytest.mark.parametrize("name", ["a_md", "a_txt", "a_html"])
def test_nor_does_one_that_was_pasted_from_another_segment(office, name):
    _, document = office.project(**{name: "Press Start now"})
    office.ann.do(document, 0, "confirm", 'Drücke<x id="2"/>jetzt <g id="1">Start</g></g>')
    assert office.download(document) == "Drücke jetzt Start"


def test_an_xliff_file_gets_no_stray_tag_and_keeps_the_codes_of_its_own_target(office):
    file = as_xliff([["Press Start"]]).replace(
        "</source>", '</source><target>A<x id="br"/>B</target>'
    )
    _, document = office.project(a_xlf=file)
    office.ann.do(document, 0, "confirm", 'Drücke<x id="1"/><g id="2">Start</g>')
    assert '>Drücke<x id="br"/>Start</target>' in office.download(document)


def test_a_translation_of_an_older_source_is_delivered_only_when_asked_for(office):
    project, document = office.project(a_txt="You should always close the valve.")
    office.ann.do(document, 0, "confirm", "Schließe das Ventil immer.")
    office.ann.version(document, "a.txt", "You should never close the valve.")
    office.ann.replace(project, "Ventil", "Rohr")  # That is no one's look at the new source.
    actor = office.ann.actor
    assert readiness(actor.project(project), [actor.document(document)]) == Readiness(outdated=1)
    assert office.download(document) == "You should never close the valve."
    assert office.download(document, with_outdated=True) == "Schließe das Rohr immer."
    office.ann.do(document, office.segments(document)[0].position, "save", "Nie schließen.")
    assert office.download(document) == "Nie schließen."


def test_files_that_are_named_for_their_language_get_the_new_ones_name(office):
    project, *_ = office.project("pl", "pt-BR", en_json=json.dumps({"a": "Open"}), token_txt="Open")
    office.add(project, "messages_en.properties", "a=Open")
    archive = project_archive(office.ann.actor.project(project), unpaced, Choices())
    assert sorted(zipfile.ZipFile(io.BytesIO(archive.content)).namelist()) == [
        *("pl/messages_pl.properties", "pl/pl.json", "pl/token.txt"),
        *("pt-BR/messages_pt_BR.properties", "pt-BR/pt-BR.json", "pt-BR/token.txt"),
    ]


def test_unfinished_strings_are_left_out_when_asked_but_not_a_texts_sentences(office):
    strings = json.dumps({"a": "Open", "b": "Close", "c": "Save", "d": "OK"})
    project, app, text = office.project(en_json=strings, a_txt="Stop. Go.")
    office.ann.do(app, 0, "confirm", "Öffnen")
    office.ann.do(app, 1, "save", "Schl")
    office.ann.do(app, 3, "confirm", "OK")
    opened = office.ann.actor.project(project)
    assert readiness(opened, opened.documents()) == Readiness(untouched=3, drafts=1, omissible=2)
    assert json.loads(office.download(app, finished_only=True)) == {"a": "Öffnen", "d": "OK"}
    assert json.loads(office.download(app))["c"] == "Save"
    assert office.download(text, finished_only=True) == "Stop. Go."
