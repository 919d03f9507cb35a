"""Whether a file's targets are translations at all, judged by many of them together."""

from collections import Counter
from collections.abc import Sequence

import regex
from babel import Locale

from redraft.language.facts import all_languages, language
from redraft.language.tags import script_of, subtags

SAMPLE = 500  # Pairs that are enough to judge by.

Pairs = Sequence[tuple[str, str]]

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")
_SCRIPTS = {"hans": "Han", "hant": "Han", "jpan": "Han Hiragana Katakana", "kore": "Han Hangul"}


def are_copies(pairs: Pairs, share: float = 0.8) -> bool:
    """Some tools start each target as a copy of its source. A few names stay the same anyway."""
    phrases = [pair for pair in pairs if len(_WORD.findall(pair[0])) > 1]
    copies = sum(source.strip() == target.strip() for source, target in phrases)
    return copies >= 3 and copies >= share * len(phrases)


def language_warning(pairs: Pairs, target_lang: str) -> str | None:
    """A warning if the targets' script or function words are plainly another language's."""
    words: list[str] = []
    for source, target in pairs[:: 1 + len(pairs) // SAMPLE]:
        # Names and code are in the source too, and tell nothing.
        shared = set(_WORD.findall(source.lower()))
        words += [word for word in _WORD.findall(target.lower()) if word not in shared]
    code = subtags(target_lang)[0]
    if _other_script(words, target_lang) or _other_words(words, code):
        name = Locale("en").languages.get(code, target_lang)
        return f"its targets are not {name}, it seems: check the file's languages"
    return None


def _other_script(words: list[str], lang: str) -> bool:
    if len(words) < 3 or not (script := script_of(lang)) or subtags(lang) == ("sr",):
        return False  # Serbian is written in two.
    try:
        names = _SCRIPTS.get(script, script).split()
        ours = regex.compile("|".join(rf"\p{{Script={name}}}" for name in names))
    except regex.error:
        return False
    return sum(bool(ours.search(word)) for word in words) < len(words) / 5


def _other_words(words: list[str], lang: str) -> bool:
    counts = Counter(words)
    ours = language(lang).closed_class
    if not ours:
        return False
    own = sum(counts[word] for word in ours)
    rival = max(sum(counts[word] for word in it.closed_class - ours) for it in all_languages())
    # A list of terms has no function words at all, so their lack alone proves nothing.
    return rival >= max(8, 1.5 * own, len(words) / 20)
