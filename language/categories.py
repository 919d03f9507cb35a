"""What a termbase may say of a word's grammar, by the names of Universal Dependencies."""

from typing import Literal

# Each is empty where nothing is said.
Gender = Literal["", "Masc", "Fem", "Neut", "Com"]
PartOfSpeech = Literal["", "NOUN", "VERB", "ADJ", "ADV", "PROPN"]
