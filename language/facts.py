"""The facts of each language, from its file in `data/`.

A language with no file gets the defaults below. Every language also has the words of `und.toml`.
In the files, a list of words is one string with spaces between them.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from redraft.language.tags import primary

Words = frozenset[str]

_DATA = Path(__file__).with_name("data")
_NONE: Words = frozenset()


@dataclass(frozen=True, slots=True)
class Language:
    # Writing.
    spaces: bool = True  # Whether it puts a space between sentences.
    segmenter: str = ""  # The library that finds its words: see `segmenters.py`.
    line_breaker: str = ""  # BudouX's model for it, which says where a subtitle may break.
    east_asian: bool = False  # Office programs style it apart, and books may set it in columns.
    reading_speed: int = 17  # Characters a second in adults' subtitles, spaces included.
    capital_nouns: bool = False
    compounds: bool = False  # Whether nouns are joined into one word.
    hyphenated_compounds: bool = False
    elision: bool = False  # Whether a word leans on the next with an apostrophe, as `l'` does.
    acronyms: Words = _NONE  # Those that case folding would merge with a common word.

    # Punctuation.
    abbreviations: Words = _NONE  # Their dot ends no sentence. Single letters need no entry.
    number_abbreviations: Words = _NONE  # The same, but only before a number: they are words too.
    quotatives: Words = _NONE  # After a quotation, a word that starts so goes on with the sentence.
    # For a mark, or for "" as none, a pattern of the other ends of a text that stand for it.
    endings: Mapping[str, str] = field(default_factory=dict)
    unmarked_questions: bool = False  # Whether a question usually has no mark.

    # Words that come twice in a row.
    twice: Words = _NONE  # These rightly may.
    twice_before_noun: str = ""  # A pattern of more. It captures the word, and the one after.
    never_twice: Words = _NONE  # If it has these, it may repeat any other short word.

    # A pattern that cuts a word into its groups. Those before the group `stem` are prefixes.
    clitics: str = ""
    # Where a particle's form follows the sound before it: a pattern of the end of the decomposed
    # word, a pattern of the particle's start that does not fit there, and what does.
    particles: Sequence[Sequence[str]] = ()

    # What models write.
    # For a model that lacks some letters: a pattern in which `_` is the gap, and the letter for it.
    lost_letters: Sequence[Sequence[str]] = ()
    refusal: str = ""  # A pattern of how an LLM declines,
    regret: str = ""  # and of the words of a source that may truly say as much.
    translating: str = ""  # A pattern of the word for it, by which an LLM's remarks are known.
    assent: str = ""  # A pattern of the words with which an LLM agrees to a task,
    courtesy: str = ""  # and of those with which it begins a remark.
    bleu_tokenizer: str = "13a"  # As sacreBLEU names them.

    # Affixes that the dictionary of forms does not cover.
    dictionary_ending: str = ""  # A pattern. What is left of a word without it takes any suffix.
    light_verb: str = ""  # It makes a verb of a noun, and takes all of the endings.
    prefixes: Words = _NONE  # Small words that are written as one with the next.
    enclitics: Words = _NONE  # Pronouns that are written as one with their verb.

    # Numbers.
    decimal_point: bool = False  # If not, fractions follow a comma.
    ordinal_dot: bool = False
    labels: Words = _NONE  # A dotted number after one of these is no quantity.
    links: Words = _NONE  # They join the items of a list, or the ends of a range.
    number_words: Mapping[str, str] = field(default_factory=dict)  # Patterns that CLDR lacks.
    magnitudes: Mapping[str, int] = field(default_factory=dict)  # Words that CLDR lacks.
    roman_endings: Words = _NONE  # They make an ordinal of a Roman numeral.
    implied_one: Words = _NONE  # Another language may write the number 1 for these.
    bare_singular: bool = False  # Whether a noun alone can say "one".

    # Words of the grammar.
    function_words: Words = _NONE  # Never names or nouns, so they lose a sentence's capital.
    closed_class: Words = _NONE  # These and the function words follow the grammar around them.
    determiners: Words = _NONE  # Where they do not inflect, and so no paradigm lists them.
    negations: Words = _NONE
    implied_negations: str = ""  # A pattern of words that may translate one, as `unable` may.
    idle_negations: str = ""  # A pattern of phrases that start with one, and deny nothing.
    # In a source, they show that the reader may be addressed politely. They are sought in any
    # language's text, so they are only a few of the `you` and `your` of the inflection tables.
    second_person: Words = _NONE
    polite: Words = _NONE  # Pronouns whose capital means "you".

    # Set phrases, one on each line, within which no term holds. `take|took place` stands for two.
    idioms: tuple[str, ...] = ()


@lru_cache(256)
def language(code: str) -> Language:
    """By any tag of it, such as `de`, `de-AT` or `deu`."""
    return _load(primary(code) if primary(code) in _files() else "und")


def all_languages() -> list[Language]:
    return list(map(_load, _files()))


@cache
def in_any_language(name: str) -> Words:
    """The words that some language has in the list of this name."""
    return _NONE.union(*(getattr(each, name) for each in all_languages()))


def any_pattern(name: str) -> str:
    """A pattern of what matches some language's pattern of this name."""
    patterns = dict.fromkeys(getattr(each, name) for each in all_languages())
    return f"(?:{'|'.join(filter(None, patterns))})"


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_DATA.glob("*.toml"))}


@cache
def _load(code: str) -> Language:
    shared, own = _read("und"), _read(code)
    for name in (each.name for each in fields(Language) if each.default is _NONE):
        own[name] = frozenset(f"{shared.get(name, '')} {own.get(name, '')}".split())
    own["closed_class"] |= own["function_words"]
    own["idioms"] = tuple(own.get("idioms", "").strip().splitlines())
    return Language(**own)


def _read(code: str) -> dict[str, Any]:
    """A file that says `like = "zh"` starts from that language's."""
    values = tomllib.loads(_files()[code].read_text("utf-8"))
    return _read(values.pop("like")) | values if "like" in values else values
