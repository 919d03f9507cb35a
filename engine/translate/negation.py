"""Whether the grammar has reversed a sentence's meaning. A short word is easily lost or kept."""

from collections.abc import Iterable

from redraft.engine.corrections.check import is_negated
from redraft.engine.translate.near_match import FOLLOWED
from redraft.engine.translate.sentence import Sentence
from redraft.language.facts import language
from redraft.language.tags import primary


def is_reversed(sentence: Sentence, target: Iterable[str]) -> bool:
    """Whether a translation lacks the source's negation, or has that of a near match instead."""
    source_lang, target_lang = map(primary, sentence.model.languages)
    if not (language(source_lang).negations and language(target_lang).negations):
        return False
    if is_negated(sentence.source.forms, source_lang):
        return not is_negated(target, target_lang)
    # With no such match, `nicht` may well translate a word like `unable`.
    near = (match.lesson.source for match in sentence.matches if match.similarity >= FOLLOWED)
    is_tempted = any(is_negated(sentence.vocabulary.decode(old), source_lang) for old in near)
    return is_tempted and is_negated(target, target_lang)
