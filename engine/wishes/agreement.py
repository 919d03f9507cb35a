"""The words that may have to agree with a new one, and the forms that they might take."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.engine.wishes.judge import Judge
from redraft.engine.wishes.lattice import Slot, best_wording
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.text.words.morphology import CONTRACTIONS, cased_like

CHANGE = 0.5  # In nats: the cost of changing a word, so that in doubt it stays.
_BEFORE, _AFTER = 4, 14  # How many words away agreement is looked for.
_BECAUSE = 1.5  # How much likelier the new word must make a later word's other form, in nats.

_OPTIONAL_CONTRACTIONS = ("de",)
# Words that agree although they come before the article.
_BEFORE_ARTICLES = {"es": "todo toda todos todas", "fr": "tout toute tous toutes"}
# Pronouns that differ in gender alone. A dictionary lists each as a lemma of its own.
_PRONOUNS = {"de": ("er sie es", "ihn sie es", "ihm ihr"), "fr": ("il elle", "ils elles")}


class Opening(NamedTuple):
    """How a translation began before some words were changed, and who judged it then."""

    text: str
    judge: Judge


def has_agreement(wording: Wording, j: int) -> bool:
    """Whether other words may agree with the one at position `j`, as they do with a noun."""
    words, word = wording.morphology, wording.words[j]
    if language(wording.lang).capital_nouns:
        # A phrase may begin with its adjective.
        return any(wording.is_content(n) and wording.is_noun(n) for n in (j, j + 1))
    return words.is_determiner(
        wording.words[j - 1].lower() if j else ""
    ) or not words.is_inflected_widely(word)


def slots_before(wording: Wording, j: int) -> Iterator[Slot]:
    """The adjectives and the determiner before position `j`."""
    for n in range(j - 1, max(j - _BEFORE, 0) - 1, -1):
        if wording.words[n] in '„“"«»‚‘':
            continue
        # The capital of the polite `Ihr` does not make it a noun.
        is_noun = (
            language(wording.lang).capital_nouns and wording.is_content(n) and wording.is_noun(n)
        )
        if not wording.is_word(n) or is_noun:
            return
        if not wording.is_content(n) and (slot := _with_preposition(wording, n)):
            yield slot
            return
        if endings := wording.morphology.endings(wording.words[n]):
            yield _slot(wording, n, n, endings)
        # A function word ends the phrase, unless it may be an adverb before an adjective.
        if not wording.is_content(n) and (endings or n == j - 1):
            forms, earlier = _BEFORE_ARTICLES.get(wording.lang, "").split(), wording.words[n - 1]
            if n and earlier.lower() in forms:
                yield _slot(wording, n - 1, n - 1, [cased_like(earlier, form) for form in forms])
            return


def agree_after(text: str, end: int, lang: str, judge: Judge, old: Opening) -> str:
    """Changes the later words that the new words before offset `end` want in another form.

    A form that was liked no less after the `old` opening has nothing to do with the new words,
    and is not ours to bring in.
    """
    wording = Wording(text, lang)
    later = [j for j, (start, _) in enumerate(wording.spans) if start >= end][:_AFTER]
    if not later:
        return text
    given = text[:end]
    judge.score([text[: wording.spans[later[-1]][1]]], given)
    for j in filter(wording.is_word, later):
        start = wording.spans[j][0]
        before, word = text[:start], wording.words[j]
        own = judge.ceiling(before + word, given)
        rivals = [f for f in _forms_after(wording, j) if judge.ceiling(before + f, given) > own - 1]
        if not rivals:
            continue
        verdict = best_wording(text, [_slot(wording, j, j, rivals)], judge)
        if verdict.text != text:
            rival, earlier = verdict.text[start : verdict.end], old.text + text[end:start]
            now = judge.score([before + rival, before + word], given)
            then = old.judge.score([earlier + rival, earlier + word], old.text)
            if (now[0] - now[1]) - (then[0] - then[1]) > _BECAUSE:
                old = old._replace(text=earlier + word)
                return agree_after(verdict.text, verdict.end, lang, judge, old)
    return text


def _forms_after(wording: Wording, j: int) -> Sequence[str]:
    word = wording.words[j]
    if wording.is_noun(j):
        return ()
    groups = (group.split() for group in _PRONOUNS.get(wording.lang, ()))
    pronouns = [other for group in groups if word in group for other in group if other != word]
    return pronouns or wording.morphology.endings(word)


def _with_preposition(wording: Wording, n: int) -> Slot | None:
    """One slot for an article and its preposition, where the two might be contracted."""
    table, first = CONTRACTIONS.get(wording.lang, {}), n
    contracted = {long: short for short, long in table.items()}
    word = wording.words[n].lower().replace("’", "'")
    if word in table:
        preposition, article = table[word].split()
    elif n and wording.is_plain_between(n - 1, n):
        first, preposition, article = n - 1, wording.words[n - 1].lower(), word
    else:
        return None
    articles = article, *wording.morphology.endings(article)
    phrases = [f"{preposition} {form}" for form in articles]
    if contracted.keys().isdisjoint(phrases):
        return None
    options = [contracted.get(phrase, phrase) for phrase in phrases]
    if wording.lang in _OPTIONAL_CONTRACTIONS and first < n:
        options += phrases
    return _slot(wording, first, n, [cased_like(wording.words[first], each) for each in options])


def _slot(wording: Wording, first: int, last: int, options: Sequence[str]) -> Slot:
    start, end = wording.spans[first][0], wording.spans[last][1]
    if "’" in wording.text:
        options = [option.replace("'", "’") for option in options]
    written = wording.text[start:end]
    return Slot(start, end, {written: 0} | {o: CHANGE for o in options if o != written})
