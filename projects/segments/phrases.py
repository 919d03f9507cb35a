"""A derivation as a translator reads it: unbroken stretches of the translation."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from redraft.engine.translate.translation import Span, Translation
from redraft.text.tokens.tokenizer import Kind, Token, tokenize
from redraft.text.words.forms import is_content_word


@dataclass(frozen=True, slots=True)
class Word:
    target: Span
    source: list[Span]


@dataclass(frozen=True, slots=True)
class Phrase:
    target: Span
    source: list[Span]
    postedit: str | None  # The newest that teaches it.


def find_words(source: str, translation: Translation) -> list[Word]:
    linked = defaultdict(list)
    for link in translation.alignment:
        linked[link.target].append(link.source)
    return [Word(target, _join(source, spans)) for target, spans in sorted(linked.items())]


def find_phrases(
    source: str, translation: Translation, source_lang: str, target_lang: str
) -> list[Phrase]:
    """A rule with gaps gives a phrase for each stretch between them.

    A phrase runs from word to word, so that an alternative leaves the punctuation around it alone.
    Function words alone credit no post-edit: soon nearly every post-edit holds them.
    """
    phrases = []
    for rule in translation.rules:
        for span in rule.target_spans:
            words = _words(translation.text, span, target_lang)
            if not words:
                continue
            origins = rule.source_spans
            if len(rule.target_spans) > 1:
                links = (link for link in translation.alignment if _holds(span, link.target))
                origins = _narrow(origins, [link.source for link in links])
            originals = (_words(source, origin, source_lang) for origin in origins)
            telling = any(is_content_word(word.surface, target_lang) for word in words)
            teacher = rule.postedits[0] if rule.postedits and telling else None
            phrases.append(Phrase(_cover(words), [_cover(it) for it in originals if it], teacher))
    return sorted(phrases, key=lambda phrase: phrase.target)


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _narrow(spans: Iterable[Span], linked: list[Span]) -> list[Span]:
    """Of each span, the part from its first linked word to its last."""
    parts = ([word for word in linked if _holds(span, word)] for span in spans)
    return [(min(part)[0], max(part)[1]) for part in parts if part]


def _words(text: str, span: Span, lang: str) -> list[Token]:
    start, end = span
    words = (token for token in tokenize(text[start:end], lang) if token.kind is Kind.WORD)
    return [word._replace(start=start + word.start) for word in words]


def _cover(words: list[Token]) -> Span:
    return words[0].start, words[-1].end


def _join(text: str, spans: Iterable[Span]) -> list[Span]:
    """Merges the spans that only whitespace parts."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        touches = joined and not text[joined[-1][1] : start].strip()
        joined.append((joined.pop()[0] if touches else start, end))
    return joined
