"""One sentence or segment on its way into the decoder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial

from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.lazy import cached_property
from redraft.text.preparing.access_keys import find_access_key
from redraft.text.tokens.messages import message_zones
from redraft.text.tokens.shortcuts import find_shortcuts
from redraft.text.tokens.tags import hide_pairs, walk
from redraft.text.tokens.tokenizer import Kind, find_apostrophe, tokenize
from redraft.text.words.case import first_word, is_capitalized, is_title, shouted_words
from redraft.text.words.forms import marked_forms, source_forms

_KEPT = 16


class Source:
    """The decoder reads `forms`; `render` reads the rest to restore what they leave out."""

    def __init__(self, text: str, lang: str, apostrophe: str | None = None) -> None:
        """`apostrophe` is how the text around this one escapes them, if it does."""
        self.text = text
        self.apostrophe = apostrophe or find_apostrophe(text, lang)
        self.tag, self.lang = lang, primary(lang)
        self.access_key = key = find_access_key(text, lang)
        self.bare = text[: key.offset] + text[key.offset + len(key.mark) :] if key else text
        # Paired tags are not among the tokens, but in the tree of elements.
        self.tokens, self.elements = hide_pairs(self.bare, tokenize(self.bare, lang))
        # Per token, the target form that passes it through untranslated.
        self.copies = marked_forms(self.tokens, self.lang)
        self.forms = source_forms(self.tokens, self.copies)
        self.shouted, self.all_capitals = shouted_words(self.tokens)
        if len(self.tokens) == 1 or not self.all_capitals:
            self._keep_acronyms()

    @staticmethod
    def of(text: str, lang: str) -> "Source":
        """Within `reusing_sources` it may be one that others hold too, so leave it unchanged."""
        return _read.get()(text, lang)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """The offsets of each token in the text."""
        mark = self.access_key.offset if self.access_key else len(self.text)
        width = len(self.text) - len(self.bare)
        return [
            (t.start + width * (t.start > mark), t.end + width * (t.end > mark))
            for t in self.tokens
        ]

    @property
    def prose(self) -> str:
        """Its words, without tags, numbers, code and addresses."""
        return "".join(t.space + (t.surface if t.kind <= Kind.PREFIX else " ") for t in self.tokens)

    @cached_property
    def names(self) -> set[int]:
        """The words whose capital suggests a name. In a title, or in all capitals, none does."""
        if self.all_capitals:
            return set()
        names = {i for i, token in enumerate(self.tokens) if i and token.surface[0].isupper()}
        if names and is_title(self.tokens, self.lang):
            return {i for i in names if not is_capitalized(self.tokens[i].surface)}
        return names

    @cached_property
    def shortcuts(self) -> list[tuple[int, int]]:
        """The token ranges of keyboard shortcuts."""
        return find_shortcuts(self.tokens) if "+" in self.bare else []

    @cached_property
    def zones(self) -> list[tuple[int, int]]:
        """Half-open token ranges that the decoder should keep together. They never cross
        unless a tag pair crosses a message's branch."""
        elements = [(element.start, element.end) for element in walk(self.elements)]
        return sorted({*elements, *message_zones(self.tokens), *self.shortcuts})

    @property
    def starts_lower(self) -> bool:
        """Whether the text opens with a lower-case word, as a fragment of a sentence does."""
        first = first_word(self.copies)
        return first is not None and self.tokens[first].surface.islower()

    def _keep_acronyms(self) -> None:
        acronyms = language(self.lang).acronyms
        if any(acronym in self.text for acronym in acronyms):
            for index, token in enumerate(self.tokens):
                if token.surface in acronyms and (self.all_capitals or index not in self.shouted):
                    self.forms[index] = token.surface


_read: ContextVar[Callable[[str, str], Source]] = ContextVar("sources", default=Source)


@contextmanager
def reusing_sources() -> Iterator[None]:
    """For one request, which has a dozen uses for its sentence and for its draft.

    A cache that outlived it would keep forgotten texts, and tell one workspace of another's.
    """
    token = _read.set(lru_cache(_KEPT)(partial(Source)))
    try:
        yield
    finally:
        _read.reset(token)
