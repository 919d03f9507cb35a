"""Letters that a model writes as its unknown token, having never learned them.

T5 has no Ä or Ö, so it writes `<unk>nderung` and `<unk>sterreich`. The letters around the gap
nearly always tell which one it meant.
"""

import regex

from redraft.language.facts import language

GAP = "\N{REPLACEMENT CHARACTER}"
_WORD = regex.compile(rf"[\w{GAP}]+")


def fill_gaps(text: str, source: str, lang: str) -> str:
    """Fills each gap from the language's spelling, or else from a like word of the source."""
    if GAP not in text:
        return text
    for context, letter in language(lang).lost_letters:
        text = regex.sub(context.replace("_", GAP), letter, text)

    def from_source(word: regex.Match[str]) -> str:
        if GAP not in word[0] or not word[0].strip(GAP):
            return word[0]
        twin = regex.search(r"\b" + word[0].replace(GAP, r"\w") + r"\b", source)
        return twin[0] if twin else word[0]

    return _WORD.sub(from_source, text)
