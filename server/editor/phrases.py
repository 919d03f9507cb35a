"""A derivation as a translator reads it: unbroken stretches of the translation."""

from collections import defaultdict
from dataclasses import dataclass

from redraft.engine.translation import Span, Translation


@dataclass(frozen=True, slots=True)
class Word:
    target: Span
    source: list[Span]


@dataclass(frozen=True, slots=True)
class Phrase:
    target: Span
    source: list[Span]
    postedit: str | None  # The newest that teaches it.


def find_words(translation: Translation) -> list[Word]:
    sources = defaultdict(list)
    for link in translation.alignment:
        sources[link.target].append(link.source)
    return [Word(target, sorted(source)) for target, source in sorted(sources.items())]


def find_phrases(translation: Translation) -> list[Phrase]:
    """A rule with gaps gives a phrase for each stretch between them. Punctuation is no phrase."""
    text = translation.text
    words = find_words(translation)
    phrases = []
    for rule in translation.rules:
        teacher = next(iter(rule.postedits), None)
        for start, end in rule.target_spans:
            spans = rule.source_spans
            if len(rule.target_spans) > 1:
                inside = [word for word in words if start <= word.target[0] < end]
                spans = sorted({span for word in inside for span in word.source})
            if any(map(str.isalpha, text[start:end])):
                phrases.append(Phrase((start, end), spans, teacher))
    return sorted(phrases, key=lambda phrase: phrase.target)
