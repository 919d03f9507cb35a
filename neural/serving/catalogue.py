"""The openly licensed models for a language pair, best first."""

from collections.abc import Iterator
from typing import NamedTuple

from redraft.language.tags import primary
from redraft.neural.serving.prefixes import nearest_code


def _codes(text: str) -> list[str]:
    return text.split()


# In the order of their tokens.
M2M_LANGUAGES = _codes(
    "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl "
    "gu ha he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn "
    "mr ms my ne nl no ns oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn "
    "tr uk ur uz vi wo xh yi yo zh zu"
)

# OPUS-MT has a model from English into each of these, and from each into English.
_OPUS_FROM_ENGLISH = _codes(
    "af ar az bg ca cs cy da de el eo es et eu fi fr ga gl he hi hu hy id is it mk ml mr mt nl "
    "ro ru sk sq sv tl uk ur vi zh"
)
_OPUS_INTO_ENGLISH = _codes(
    "af ar az bg bn ca cs cy da de eo es et eu fi fr ga gl hi hu hy id is it ja ka ko lv mk ml "
    "mr mt nl pl ru sk sq sv th tl tr uk ur vi zh"
)
_OPUS_OTHERS = _codes(
    "de-es de-fr de-it de-nl de-pl es-de es-fr es-it fr-de fr-es it-de it-es it-fr"
)
# Pairs that have only one of its larger Tatoeba Challenge models, or one for a language family.
_OPUS_NAMED = {
    "en-pt": "tc-big-en-pt",
    "en-tr": "tc-big-en-tr",
    "en-lt": "tc-big-en-lt",
    "en-lv": "tc-big-en-lv",
    "en-pl": "en-zlw",
    "en-no": "en-gmq",
    "en-nb": "en-gmq",
    "pt-en": "ROMANCE-en",
    "ro-en": "ROMANCE-en",
}
_T5_PAIRS = ("en-de", "en-fr", "en-ro")


class Listing(NamedTuple):
    name: str  # On the Hugging Face hub.
    licence: str


def listings(source_lang: str, target_lang: str) -> Iterator[Listing]:
    source, target = primary(source_lang), primary(target_lang)
    pair = f"{source}-{target}"
    if (
        pair in _OPUS_NAMED
        or pair in _OPUS_OTHERS
        or (source == "en" and target in _OPUS_FROM_ENGLISH)
        or (target == "en" and source in _OPUS_INTO_ENGLISH)
    ):
        name = f"Helsinki-NLP/opus-mt-{_OPUS_NAMED.get(pair, pair)}"
        yield Listing(name, "CC-BY-4.0 or Apache-2.0, as its page says")
    if all(nearest_code(M2M_LANGUAGES, lang) for lang in (source, target)) and source != target:
        yield Listing("facebook/m2m100_418M", "MIT")
    if pair in _T5_PAIRS:
        yield Listing("google-t5/t5-small", "Apache-2.0")
