"""Between text and a model's subword ids, for one language pair."""

import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex
from transformers import AutoConfig, AutoTokenizer

from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.prefixes import marian_prefix, t5_prefix
from redraft.neural.serving.spelling import GAP
from redraft.text.errors import InputError

# Marian's tokenizer asks for sacremoses, to build a normaliser that it never calls.
warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")


class Subwords:
    def __init__(self, baseline: Baseline, source_lang: str, target_lang: str) -> None:
        self.source_lang, self.target_lang = source_lang, target_lang
        try:
            config = AutoConfig.from_pretrained(baseline.folder)
            self.tokenizer: Any = AutoTokenizer.from_pretrained(baseline.folder)
        except (OSError, TypeError, ValueError) as error:
            raise InputError(
                f"{baseline.name} lacks a configuration or a tokenizer that transformers can read"
            ) from error
        if config.model_type == "marian":
            if self.tokenizer.separate_vocabs:
                raise InputError(
                    f"{baseline.name} has a vocabulary for each language, which CTranslate2 "
                    "cannot convert: use a model with one vocabulary"
                )
            self._prefix = marian_prefix(baseline.name, self.tokenizer, source_lang, target_lang)
        elif config.model_type in ("t5", "mt5"):
            self._prefix = t5_prefix(baseline.name, config, source_lang, target_lang)
        else:
            raise InputError(f"{baseline.name} is a {config.model_type} model: use Marian or T5")
        self.end: int = self.tokenizer.eos_token_id
        self.knows = lru_cache(maxsize=4096)(self._knows)
        self.starts_word = cache(self._starts_word)

    def encode_source(self, text: str) -> list[int]:
        return list(self.tokenizer(self._prefix + text, verbose=False).input_ids)

    def encode_target(self, text: str) -> list[int]:
        return list(self.tokenizer(text_target=text, verbose=False).input_ids)

    def decode(self, ids: Sequence[int]) -> str:
        """The text, with a GAP for each unknown token."""
        special = set(self.tokenizer.all_special_ids) - {self.tokenizer.unk_token_id}
        pieces = self.tokenizer.convert_ids_to_tokens([id for id in ids if id not in special])
        text = "".join(piece or "" for piece in pieces).replace(self.tokenizer.unk_token, GAP)
        return " ".join(text.replace("▁", " ").split())

    def _starts_word(self, id: int) -> bool:
        return str(self.tokenizer.convert_ids_to_tokens(id)).startswith("▁")

    def _knows(self, character: str) -> bool:
        """Whether a character gets through, neither unknown nor flattened as ² is to 2."""
        ids = self.tokenizer(character, add_special_tokens=False).input_ids
        if self.tokenizer.unk_token_id in ids:
            return False
        seen = "".join(self.tokenizer.tokenize(character)).replace("▁", "")
        return seen == character or bool(regex.match(r"\p{P}", character))
