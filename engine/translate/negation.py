"""Whether the grammar has reversed a sentence's meaning. A short word is easily lost or kept."""

from collections.abc import Iterable

from redraft.engine.translate.near_match import FOLLOWED
from redraft.engine.translate.sentence import Sentence
from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.words.forms import split_form


def is_reversed(sentence: Sentence, target: Iterable[str]) -> bool:
    """Whether a translation lacks the source's negation, or has that of a near match instead."""
    source_lang, target_lang = map(primary, sentence.model.languages)
    if not (language(source_lang).negations and language(target_lang).negations):
        return False
    if _is_negated(sentence.source.forms, source_lang):
        return not _is_negated(target, target_lang)
    # With no such match, `nicht` may well translate a word like `unable`.
    near = (match.lesson.source for match in sentence.matches if match.similarity >= FOLLOWED)
    is_tempted = any(_is_negated(sentence.vocabulary.decode(old), source_lang) for old in near)
    return is_tempted and _is_negated(target, target_lang)


def _is_negated(forms: Iterable[str], lang: str) -> bool:
    words = (split_form(form)[1].lower().replace("’", "'") for form in forms)
    return not language(lang).negations.isdisjoint(words)
