"""What the connectors need to hear about languages before they ask for a translation."""

from redraft.engine.pairs.plan import Languages
from redraft.language.tags import matches, subtags

# Weblate compares codes letter for letter. It drops a region by itself, but asks for these.
_ALIASES = ["pt-PT", "pt-BR", "pes", "nb", "no", "fil", "tl", "sr-Cyrl", "sr-Latn"]
_ALIASES += ["zh-CN", "zh-TW", "zh-Hans", "zh-Hant"]
_SEVERAL_SCRIPTS = ("zh", "sr")  # Their bare codes would also draw requests for the other script.


def spellings(code: str) -> list[str]:
    language, *rest = subtags(code)
    usual = "-".join([language, *(tag.title() if len(tag) == 4 else tag.upper() for tag in rest)])
    bare = [] if language in _SEVERAL_SCRIPTS else [language]
    aliases = [alias for alias in _ALIASES if matches(alias, code)]
    return list(dict.fromkeys([code, usual, *bare, *aliases]))


def listed_pairs(served: list[Languages]) -> dict[str, list[str]]:
    """The target languages of each source language, in all their spellings."""
    pairs: dict[str, list[str]] = {}
    for source, target in served:
        for code in spellings(source):
            pairs[code] = list(dict.fromkeys([*pairs.get(code, []), *spellings(target)]))
    return pairs


def listed_codes(served: list[Languages]) -> list[str]:
    pairs = listed_pairs(served)
    return sorted({*pairs, *(code for targets in pairs.values() for code in targets)})


def is_unserved_probe(
    served: list[Languages], texts: list[str], source: str | None, target: str
) -> bool:
    """Weblate saves its settings only if `test` goes from English to German without an error."""
    return (texts, source, target) == (["test"], "en", "de") and (
        sum(matches("en", ours[0]) and matches("de", ours[1]) for ours in served) != 1
    )
