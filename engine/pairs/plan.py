"""What a language pair is made of. A plan is small, and loads nothing."""

from dataclasses import dataclass
from pathlib import Path

from redraft.engine.model.folder import Model
from redraft.engine.model.manifest import Manifest, check_languages
from redraft.neural import AUTO, NONE
from redraft.neural.llm.settings import LLMSettings
from redraft.text.errors import InputError

Languages = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Plan:
    manifest: Manifest
    model: Model | Path | None  # None: it learns from post-edits alone.
    neural: tuple[
        str, ...
    ] = ()  # Names, folders or `auto`. The first that can draft the pair does.
    llm: LLMSettings | None = None

    @property
    def languages(self) -> Languages:
        return self.manifest.source_lang, self.manifest.target_lang


@dataclass(frozen=True, slots=True)
class Drafters:
    """What the operator has chosen for every pair that has no choice of its own."""

    neural: str | None = None  # None: nothing was said.
    llm: LLMSettings | None = None

    def for_model(self, model: Model | Path) -> Plan:
        manifest = model.manifest if isinstance(model, Model) else Manifest.load(model, files=())
        return Plan(manifest, model, self._neural(), self.llm)

    def for_pair(self, languages: Languages) -> Plan:
        """With neither a bitext model nor a neural one, a pair takes the catalogue's model.

        It does so beside an LLM too, which needs a judge for its repairs and a stand-in.
        """
        check_languages(*languages)
        manifest = Manifest(source_lang=languages[0], target_lang=languages[1])
        return Plan(manifest, None, self._neural() if self.neural else (AUTO,), self.llm)

    def _neural(self) -> tuple[str, ...]:
        """A model that is named for all pairs may know only some. The catalogue serves the rest."""
        if self.neural in (None, NONE):
            return ()
        return tuple(dict.fromkeys((self.neural, AUTO)))


def parse_pair(text: str) -> Languages:
    codes = [code.strip() for code in text.split(":")]
    if len(codes) != 2:
        raise InputError(f"{text!r} is not a language pair: write one such as en:de or en:pt-BR")
    check_languages(*codes)
    return codes[0], codes[1]


def describe(languages: Languages) -> str:
    return " to ".join(languages)
