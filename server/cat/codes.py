"""What the connectors need to hear about languages before they ask for a translation."""

from redraft.engine.pairs.plan import Languages
from redraft.language.platforms import WEBLATE_CODES, WEBLATE_PROBE, WEBLATE_SCRIPTED
from redraft.language.tags import matches, primary, spelled


def spellings(code: str) -> list[str]:
    bare = [] if primary(code) in WEBLATE_SCRIPTED else [primary(code)]
    aliases = [alias for alias in WEBLATE_CODES if matches(alias, code)]
    return list(dict.fromkeys([code, spelled(code), *bare, *aliases]))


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
    return (texts, source, target) == (["test"], *WEBLATE_PROBE) and (
        sum(all(map(matches, WEBLATE_PROBE, ours)) for ours in served) != 1
    )
