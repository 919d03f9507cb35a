"""A source and its translation, read once for all checks."""

from functools import cached_property

import regex

from redraft.formats.documents.chips import find_tags
from redraft.formats.documents.plural_forms import only_number
from redraft.language.tags import primary
from redraft.projects.checks.finding import Translated
from redraft.projects.checks.tagged import Tagged, read_tags

WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u00ad\u200c]*+(?:['’]\p{L}[\p{L}\p{M}]*+)*+")


class Side:
    def __init__(self, text: str, lang: str, tagged: Tagged) -> None:
        self.text, self.lang, self.tagged = text, primary(lang), tagged
        self.prose = tagged.prose

    @cached_property
    def words(self) -> list[str]:
        return WORD.findall(self.prose)


class Pair:
    def __init__(self, segment: Translated, languages: tuple[str, str]) -> None:
        self.note, self.languages = segment.note, languages
        # A translation with no source at hand has the tags that it seems to have.
        self.tags = find_tags(segment.source or segment.target, languages[not segment.source])
        self.number = only_number(segment.note)  # If it is a plural form for just one.
        self.source = Side(segment.source, languages[0], read_tags(segment.source, self.tags))
        self.target = Side(segment.target, languages[1], read_tags(segment.target, self.tags))
        self.has_branches = bool(self.source.tagged.messages or self.target.tagged.messages)
