"""Whether a near match may overrule a draft. In doubt, the draft wins."""

from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

from redraft.engine.translate.sentence import Sentence
from redraft.engine.wishes.find import Wish, is_plural
from redraft.grammar.features import FEATURE
from redraft.language.lexicon import lexicon
from redraft.native._native import Derivation
from redraft.text.words.forms import LAST_CLASS, is_content_word, same_stem, split_form

FOLLOWED = 0.6  # From this similarity, a match's rules and n-grams can carry a whole sentence.
_ARTICLES = frozenset(("a", "an", "the"))


def accounts_for_differences(sentence: Sentence, derivation: Derivation) -> bool:
    """Whether the derivation says what the draft says wherever the nearest match's source differs.

    A small word that differs, such as `not` or `off`, may stand anywhere in a translation and be
    linked to anything. So only differences in content words can be accounted for.
    """
    draft, words = sentence.draft, derivation.words
    if not draft or not sentence.matches or words == draft.pair.target:
        return True
    match = sentence.matches[0]
    if not derivation.features[FEATURE["Match.Words"]]:
        return False  # It is pieced together from small rules, as no translator has written it.
    old, decode = list(match.lesson.source), sentence.vocabulary.decode
    result, drafted = decode(words), decode(draft.pair.target)

    def has(forms: list[str], word: int) -> bool:
        return any(same_stem(form, *decode([word])) for form in forms)

    def is_small(word: int) -> bool:
        [form] = decode([word])
        is_word = word > LAST_CLASS and split_form(form)[1][:1].isalpha()
        return is_word and form not in _ARTICLES and not is_content_word(form, sentence.source.lang)

    matched = decode(match.lesson.target)
    for word, form in zip(words, result, strict=True):
        is_content = is_content_word(form, sentence.model.target_lang)
        if is_content and not has(drafted, word) and not has(matched, word):
            return False  # It comes from neither the draft nor the match.
    copies = set(words).intersection(sentence.vocabulary.encode(sentence.source.copies))
    if copies.difference(draft.pair.target, match.lesson.target):
        return False  # The grammar could not translate a word that the draft has translated.
    if any(map(is_small, set(old).symmetric_difference(sentence.words))):
        return False
    for edit in Levenshtein.editops(old, sentence.words):
        if edit.tag != "delete":
            linked = [draft.pair.target[j] for i, j in draft.pair.links if i == edit.dest_pos]
            if not all(has(result, word) for word in linked):
                return False
        if edit.tag != "insert":
            stale = [match.lesson.target[j] for i, j in match.lesson.links if i == edit.src_pos]
            if any(word in words and not has(drafted, word) for word in stale):
                return False
    return True


def swapped_nouns(sentence: Sentence, derivation: Derivation) -> Iterator[Wish]:
    """The nouns that were put into the nearest match's wording, whose articles may not fit them."""
    if not sentence.matches or sentence.matches[0].similarity < FOLLOWED:
        return
    old, source, lang = sentence.matches[0].lesson, sentence.source, sentence.model.target_lang
    for i, j in derivation.links:
        word = derivation.words[j]
        if sentence.words[i] not in old.source and word not in old.target and word > LAST_CLASS:
            text = split_form(*sentence.vocabulary.decode([word]))[1]
            if is_content_word(text, lang) and not lexicon(lang).is_verb(text):
                plural = is_plural(source.forms[i], source.lang)
                yield Wish((i, i + 1), text, plural=plural)
