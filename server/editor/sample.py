"""A first document. Each segment reuses words of those before it, which a model will not know."""

from typing import TYPE_CHECKING

from redraft.formats.languages import same_language, subtags
from redraft.server.service import Service

if TYPE_CHECKING:
    from redraft.engine import Engine

NAME = "Sample.txt"
TEXT = """\
Open the seed library to add a plant.
Open the seed library to delete a plant.
The seed library is empty.
Each plant has a watering schedule.
You can change the watering schedule at any time.
The seed library has 12 new entries.
Click <b>Save</b> to update the watering schedule.
Welcome to the seed library, {name}.
"""

# For a visitor who does not write the target language.
FIRST_SEGMENT = {
    "de": "Öffnen Sie die Saatgutbibliothek, um eine Pflanze hinzuzufügen.",
    "es": "Abra la biblioteca de semillas para añadir una planta.",
    "fr": "Ouvrez la grainothèque pour ajouter une plante.",
}


def engine_for(service: Service) -> "Engine | None":
    return next((e for e in service.engines if same_language(e.model.source_lang, "en")), None)


def first_note(target_lang: str) -> str:
    advice = "Correct the translation, press Ctrl+Enter, and watch the next segment."
    example = FIRST_SEGMENT.get(subtags(target_lang)[0])
    return f"{advice} For example:\n{example}" if example else advice
