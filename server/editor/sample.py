"""A first document. Each segment reuses words of those before it, which a model will not know."""

from redraft.language.tags import same_language, subtags
from redraft.server.service import Service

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

# For a visitor who does not write the target language.
FIRST_SEGMENT = {
    "de": "Der Gießplan für Ihr Gewächshaus wurde gespeichert.",
    "es": "El calendario de riego para su invernadero ha sido guardado.",
    "fr": "Le calendrier d’arrosage pour votre serre a été enregistré.",
}


def pair_for(service: Service) -> tuple[str, str] | None:
    return next((pair for pair in service.pairs if same_language(pair[0], "en")), None)


def first_note(target_lang: str) -> str:
    advice = "Correct the translation, press Ctrl+Enter, and watch the next segment."
    example = FIRST_SEGMENT.get(subtags(target_lang)[0])
    return f"{advice} For example:\n{example}" if example else advice
