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


def find_phrases(source: str, translation: Translation) -> list[Phrase]:
    """A rule with gaps gives a phrase for each stretch between them. Punctuation is no phrase."""
    text = translation.text
    if translation.exact_match:
        return [Phrase((0, len(text)), [(0, len(source))], translation.exact_match)]
    linked = {word.target: word.source for word in find_words(translation)}
    phrases = []
    for rule in translation.rules:
        stretches = _join(text, rule.target_spans)
        for start, end in stretches:
            if not any(map(str.isalpha, text[start:end])):
                continue
            words = (span for span in rule.target_spans if start <= span[0] < end)
            aligned = [span for word in words for span in linked.get(word, [])]
            spans = aligned if len(stretches) > 1 else rule.source_spans
            phrases.append(
                Phrase((start, end), _join(source, spans), next(iter(rule.postedits), None))
            )
    return sorted(phrases, key=lambda phrase: phrase.target)


def _join(text: str, spans: list[Span]) -> list[Span]:
    """Merge the spans that only whitespace parts."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
