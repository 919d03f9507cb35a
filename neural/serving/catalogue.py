"""The openly licensed models for a language pair, best first. `catalogue.toml` lists them."""

import tomllib
from pathlib import Path
from typing import Literal, NamedTuple

from redraft.language.tags import primary
from redraft.neural.serving.prefixes import nearest_code

Size = Literal["best", "small"]

_CATALOGUE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
M2M_LANGUAGES: list[str] = _CATALOGUE["multilingual"]["languages"].split()


class Listing(NamedTuple):
    name: str  # On the Hugging Face hub.
    licence: str
    bleu: float | None = None  # As published for this pair.


def listings(source_lang: str, target_lang: str, size: Size = "best") -> list[Listing]:
    """With the `size` small, a pair's small model comes before its large one."""
    source, target = primary(source_lang), primary(target_lang)
    pair = f"{source}-{target}"
    large, small = _CATALOGUE["large"], _CATALOGUE["small"]
    found = [
        Listing(large["prefix"] + name, large["licence"], scores[pair])
        for name, scores in large["models"].items()
        if pair in scores
    ]
    if pair in small["pairs"].split() or pair in small["families"]:
        name = small["prefix"] + small["families"].get(pair, pair)
        found.insert(0 if size == "small" else len(found), Listing(name, small["licence"]))
    multilingual, smallest = _CATALOGUE["multilingual"], _CATALOGUE["smallest"]
    if all(nearest_code(M2M_LANGUAGES, lang) for lang in (source, target)) and source != target:
        found.append(Listing(multilingual["name"], multilingual["licence"]))
    if pair in smallest["pairs"].split():
        found.append(Listing(smallest["name"], smallest["licence"]))
    return found
