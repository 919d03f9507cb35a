"""A term's gender and part of speech, in the words of termbases and dictionaries."""

from typing import cast

from redraft.formats.memories.headings import by_word, plain
from redraft.language.categories import Gender, PartOfSpeech

# The first word of each is the one that an export writes.
_GENDERS = {
    "Masc": "masculine, m, masc, der, maskulin, Maskulinum, männlich, masculin, masculino",
    "Fem": "feminine, f, fem, die, feminin, Femininum, weiblich, femenino, feminino",
    "Neut": "neuter, n, nt, neut, das, Neutrum, sächlich, neutre, neutro",
    "Com": "common, c, com, Utrum",
}
_PARTS = {
    "NOUN": "noun, n, common noun, Substantiv, Nomen, nom, substantif, sustantivo",
    "VERB": "verb, v, verbe, verbo",
    "ADJ": "adjective, adj, Adjektiv, adjectif, adjetivo",
    "ADV": "adverb, adv, adverbe, adverbio",
    "PROPN": "properNoun, PROPN, proper name, Eigenname, nom propre, nombre propio",
}
_GENDER_OF, _PART_OF = by_word(_GENDERS), by_word(_PARTS)
_OTHER_CLASSES = "phrase", "abbreviation", "acronym"


def read_gender(text: str) -> Gender:
    """Empty for a word that is not known, or for several, as in `m/f`."""
    return cast(Gender, _GENDER_OF.get(plain(text), ""))


def read_part_of_speech(text: str) -> PartOfSpeech:
    """Empty for any but the five that a term may have."""
    return cast(PartOfSpeech, _PART_OF.get(plain(text), ""))


def is_word_class(text: str) -> bool:
    return plain(text) in _PART_OF or plain(text) in _OTHER_CLASSES


def spelled_out(category: Gender | PartOfSpeech) -> str:
    return (_GENDERS | _PARTS).get(category, "").partition(",")[0]
