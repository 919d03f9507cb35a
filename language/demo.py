"""The languages of `redraft demo` and of the editor's sample."""

DEMO_SOURCE, DEMO_TARGET = "en", "de"

# Those with starter text. For a visitor who does not write them, the sample's first segment.
STARTER_LANGUAGES = {
    "de": "Der Gießplan für Ihr Gewächshaus wurde gespeichert.",
    "es": "El calendario de riego para su invernadero ha sido guardado.",
    "fr": "Le calendrier d’arrosage pour votre serre a été enregistré.",
}
