"""The mark of a menu's access key, as in `_Open`, `E&xit`, `&amp;Edit` or `~Save`.

It is hidden from the decoder, and put back on the word that translates the marked one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from redraft.text.tokens.token import Token, Word
from redraft.text.tokens.tokenizer import tokenize
from redraft.text.words.forms import is_unspaced

_LONGEST_LABEL = 80  # Characters.
# Inside a word an underscore makes an identifier, and `R&D` is an abbreviation.
_MARK = regex.compile(
    r"(?<!\S)(?>&amp;|[_&~])(?=\p{L})|(?<=\b\p{Lu}\p{Ll}*)(?>&amp;|[&~])(?=\p{Ll})"
)
_UNMARKED = regex.compile(r"&&|&amp;&amp;")  # A doubled mark stands for itself.


@dataclass(frozen=True, slots=True)
class AccessKey:
    mark: str
    letter: str
    offset: int  # Of the mark in the text, and so of its letter once the mark is gone.

    def hide(self, translation: str) -> str:
        """Chinese and Japanese labels name their key in brackets."""
        pattern = rf"\({self.mark}\w\)|(?<!&){self.mark}(?=\p{{L}})(?!\w+;)"
        return regex.sub(pattern, "", translation, count=1)


def find_access_key(text: str, lang: str) -> AccessKey | None:
    found = _MARK.search(text) if len(text) <= _LONGEST_LABEL else None
    if not found or _UNMARKED.sub("", text).count(found[0]) != 1:
        return None
    if not any(t.start == found.start() and t.surface == found[0] for t in tokenize(text, lang)):
        return None  # It is part of an entity, an address or code.
    return AccessKey(found[0], text[found.end()], found.start())


def restore_access_key(key: AccessKey, tokens: Sequence[Token], words: Sequence[Word]) -> None:
    index = next(i for i, token in enumerate(tokens) if token.end > key.offset)
    plain = [word for word in words if word.origin is None and word.text[:1].isalpha()]
    if not plain:
        return
    word = max(plain, key=lambda word: (index in word.links, len(word.text)))
    within = key.offset - tokens[index].start
    if is_unspaced(word.text[0]) and not is_unspaced(key.letter):
        plain[-1].text += f"({key.mark}{key.letter.upper()})"
        return
    if within and word.text != tokens[index].surface:
        within = max(word.text.find(key.letter), 0)
    word.text = word.text[:within] + key.mark + word.text[within:]
