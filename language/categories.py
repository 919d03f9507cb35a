"""What a termbase may say of a word's grammar, by the names of Universal Dependencies."""

from typing import Literal

from redraft.language.features import Part

# Each is empty where nothing is said.
Gender = Literal["", "Masc", "Fem", "Neut", "Com"]
PartOfSpeech = Literal["", "NOUN", "VERB", "ADJ", "ADV", "PROPN"]

# The same in the lexicon's terms.
GENDERS: dict[Gender, str] = {"": "", "Masc": "m", "Fem": "f", "Neut": "n", "Com": "m.f"}
PARTS: dict[PartOfSpeech, Part] = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adj"}
