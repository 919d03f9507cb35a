"""A first document. Each segment reuses words of those before it, which a model will not know."""

from collections.abc import Iterable
from dataclasses import replace

from redraft.formats.documents.plain import PlainDocument
from redraft.language.demo import STARTER_LANGUAGES
from redraft.language.tags import OWN_LANGUAGE, primary, same_language
from redraft.projects.actor import Actor, Languages
from redraft.projects.documents.adding import add_documents
from redraft.projects.documents.reading import NewDocument, Upload, new_documents
from redraft.store.documents import Document
from redraft.store.projects import Project
from redraft.text.errors import InputError

NAME = "Sample.txt"
TEXT = """\
The watering schedule for your greenhouse has been saved.
The watering schedule for your greenhouse has been deleted.
The watering schedule for <b>{name}</b> has been updated.
Settings for your greenhouse
Your greenhouse needs 12 plants.
Add 3 plants
The watering schedule is not valid.
"""


def pair_among(pairs: Iterable[Languages]) -> Languages | None:
    return next((pair for pair in pairs if same_language(pair[0], OWN_LANGUAGE)), None)


def add_sample(actor: Actor, pairs: Iterable[Languages]) -> Document:
    if (pair := pair_among(pairs)) is None:
        raise InputError("the sample is in English, and no model here translates from English")
    project = Project.new(actor.workspace, "Sample", pair, "")
    upload = Upload(NAME, TEXT.encode(), PlainDocument.name)
    [(document, original, (first, *rest))] = new_documents(project, upload, project.target_langs)
    new = NewDocument(document, original, [replace(first, note=_first_note(pair[1])), *rest])
    add_documents(actor, [new], lambda: actor.projects.add(project))
    return document


def _first_note(target_lang: str) -> str:
    advice = "Correct the translation, press Ctrl+Enter, and watch the next segment."
    example = STARTER_LANGUAGES.get(primary(target_lang))
    return f"{advice} For example:\n{example}" if example else advice
