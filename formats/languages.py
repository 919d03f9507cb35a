"""Finding a language pair among the codes and names that a file uses."""

from collections.abc import Collection
from unicodedata import normalize

from redraft.formats.file import ChoiceError, File
from redraft.language.names import codes_by_name, is_known
from redraft.language.tags import OWN_LANGUAGE, is_plain_code, is_script, matches, subtags


class Languages:
    """The pair wanted from one file. Call `pick` for each unit, then `check`."""

    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = source, target
        self._found: dict[tuple[str, ...], str] = {}
        self._picks: dict[tuple[str, ...], tuple[str, str] | None] = {}
        self._variants: dict[str, set[tuple[str, ...]]] = {source: set(), target: set()}

    @property
    def found(self) -> list[str]:
        return list(self._found.values())

    def pick(self, codes: Collection[str]) -> tuple[str, str] | None:
        """Which of a unit's codes are the source's and the target's."""
        key = tuple(codes)
        if key not in self._picks:
            self._picks[key] = self._pick(key)
        return self._picks[key]

    def check(self, file: File) -> None:
        """Refuse a file that lacks the pair, or that leaves a choice between regions."""
        found = ", ".join(self.found)
        if self._picks and not any(self._picks.values()):
            raise file.error(
                f"has no {self.source} to {self.target} translations; languages found: {found}"
            )
        sides = {"source_lang": self.source, "target_lang": self.target}
        choices = {
            option: [code for tags, code in self._found.items() if tags in self._variants[wanted]]
            for option, wanted in sides.items()
            if len(self._variants[wanted]) > 1 and all(map(is_script, subtags(wanted)[1:]))
        }
        if choices:
            kinds = "; ".join(f"{sides[side]} as {' and '.join(c)}" for side, c in choices.items())
            raise ChoiceError(str(file.error(f"has {kinds}; choose one")), choices)

    def _pick(self, codes: tuple[str, ...]) -> tuple[str, str] | None:
        for code in filter(None, codes):
            self._found.setdefault(subtags(code), code)
        targets = _candidates(self.target, codes)
        sources = _candidates(self.source, [code for code in codes if [code] != targets])
        targets = [code for code in targets if [code] != sources]
        if not sources or not targets:
            return None
        for wanted, chosen in ((self.source, sources), (self.target, targets)):
            self._variants[wanted] |= set(map(subtags, chosen)) - {subtags(wanted)}
        return sources[0], targets[0]

    def named(self, label: str) -> str | None:
        """The code for a column heading such as `de_DE`, `German` or `Deutsch (Schweiz)`."""
        label = normalize("NFKC", label).strip()
        if is_plain_code(label):
            language = subtags(label)[0]
            wanted = language in (subtags(self.source)[0], subtags(self.target)[0])
            if wanted or (len(language) == 2 and is_known(language)):
                return label
        name, _, region = label.casefold().removesuffix(")").partition(" (")
        if "_" in name:  # MultiTerm and memoQ write English_United_States.
            name, _, region = name.replace("_", " ").partition(" ")
        for locale in (OWN_LANGUAGE, self.source, self.target):
            languages, regions = codes_by_name(locale)
            # `English spoken here` is no heading, though `Chinese (Simplified)` is.
            if name in languages and (not region or region in regions or "(" in label):
                return f"{languages[name]}-{regions.get(region, region).upper()}".rstrip("-")
        return None


def _candidates(wanted: str, codes: Collection[str]) -> list[str]:
    exact = [code for code in codes if subtags(code) == subtags(wanted)]
    return exact or [code for code in codes if matches(code, wanted)]
