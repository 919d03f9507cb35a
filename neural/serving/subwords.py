"""Between text and a model's subword ids, for one language pair."""

import unicodedata
from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Self

import regex
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from redraft.native._native import Spellings
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.catalogue import M2M_LANGUAGES
from redraft.neural.serving.prefixes import marian_token, nearest_code, t5_prefix
from redraft.neural.serving.spelling import GAP
from redraft.text.errors import InputError

SPACE = "\N{LOWER ONE EIGHTH BLOCK}"  # SentencePiece starts each word with it.
_UNKNOWN = "<unk>"
_LABEL = "X0:"
_CONTROL = regex.compile(r"</?s>|<pad>|<extra_id_\d+>|>>\w+<<")

Splitter = Callable[[str], list[str]]


class Subwords:
    """Gives the ids that transformers' tokenizers give, from the same files."""

    def __init__(self, baseline: Baseline, source_lang: str, target_lang: str) -> None:
        self._baseline, config = baseline, baseline.config()
        self.end: int = config.get("eos_token_id", 1)
        if config["model_type"] == "marian":
            self._load_marian(baseline)
        elif config["model_type"] == "m2m_100":
            self._load_m2m(baseline)
        else:
            self._ids, self._split_source = _t5_pieces(baseline.folder)
            self._split_target = self._split_source
        self._direct(source_lang, target_lang)
        self.unknown = self._ids[_UNKNOWN]
        # What each id adds to a text. Those that the tokenizer lacks add nothing.
        self.pieces = [""] * max(config["vocab_size"], max(self._ids.values()) + 1)
        for piece, id in self._ids.items():
            self.pieces[id] = "" if _CONTROL.fullmatch(piece) else piece.replace(_UNKNOWN, GAP)
        self.spellings = Spellings(self.pieces, self.end, self.unknown)
        self.knows = lru_cache(maxsize=4096)(self._knows)

    def for_pair(self, source_lang: str, target_lang: str) -> Self:
        """The same model's for another pair. The two share their vocabulary, which is large."""
        other = copy(self)
        other._direct(source_lang, target_lang)
        return other

    def _direct(self, source_lang: str, target_lang: str) -> None:
        """Sets all that tells the model its language pair."""
        languages = self.source_lang, self.target_lang = source_lang, target_lang
        baseline, config = self._baseline, self._baseline.config()
        self.start: tuple[int, ...] = (config.get("decoder_start_token_id", 0),)
        self._task, self._lead = "", list[int]()  # The words and the ids before each source.
        if config["model_type"] == "marian":
            settings = baseline.description("tokenizer_config.json")
            if token := marian_token(baseline.name, settings, self._ids, *languages):
                self._lead = [self._ids[token]]
        elif config["model_type"] == "m2m_100":
            self._lead = [self._m2m_token(source_lang)]
            self.start += (self._m2m_token(target_lang),)
        else:
            self._task = t5_prefix(baseline.name, config, *languages)

    def _load_marian(self, baseline: Baseline) -> None:
        if baseline.description("tokenizer_config.json").get("separate_vocabs"):
            raise InputError(
                f"{baseline.name} has a vocabulary for each language: use a model with one"
            )
        self._ids = baseline.description("vocab.json")
        self._split_source, self._split_target = (
            _sentencepiece(baseline.folder / f"{side}.spm").encode_as_pieces
            for side in ("source", "target")
        )

    def _load_m2m(self, baseline: Baseline) -> None:
        self._ids = baseline.description("vocab.json")
        model = _sentencepiece(baseline.folder / "sentencepiece.bpe.model")
        self._split_source = self._split_target = model.encode_as_pieces

    def _m2m_token(self, lang: str) -> int:
        if not (code := nearest_code(M2M_LANGUAGES, lang)):
            raise InputError(f"{self._baseline.name} lacks the language {lang}: use another model")
        return len(self._ids) + M2M_LANGUAGES.index(code)

    def encode_source(self, text: str) -> list[int]:
        return [*self._lead, *self._look_up(self._split_source(self._task + text)), self.end]

    def labelled(self, source: Sequence[int]) -> tuple[list[int], tuple[int, ...]]:
        """A source as a speaker's line, and how its translation then starts.

        T5 has also learned to go on from a text, and does so from one that reads like a hotel
        review. It never does after a label. Other models need none.
        """
        if not self._task:
            return list(source), ()
        task = len(self._split_source(self._task.rstrip()))
        label = self.encode_target(_LABEL)[:-1]
        return [*source[:task], *label, *source[task:]], tuple(label)

    def encode_target(self, text: str) -> list[int]:
        return [*self._look_up(self._split_target(text)), self.end]

    def decode(self, ids: Sequence[int]) -> str:
        """The text, with a GAP for each unknown token."""
        text = "".join(self.pieces[id] for id in ids).replace(SPACE, " ")
        return " ".join(text.split())

    def _look_up(self, pieces: Sequence[str]) -> list[int]:
        return [self._ids.get(piece, self.unknown) for piece in pieces]

    def _knows(self, character: str) -> bool:
        """Whether a character gets through, neither unknown nor flattened as ² is to 2.

        Letters, marks and joiners may be respelled, as Thai ำ is, since the model learned them so.
        """
        pieces = self._split_source(character)
        if self.unknown in self._look_up(pieces):
            return False
        kind = unicodedata.category(character)
        is_raised = unicodedata.decomposition(character).startswith(("<super>", "<sub>"))
        may_change = (kind[0] in "LMP" or kind == "Cf") and not is_raised
        return may_change or "".join(pieces).replace(SPACE, "") == character


def _t5_pieces(folder: Path) -> tuple[dict[str, int], Splitter]:
    """Published models have a SentencePiece file. Transformers now saves only its own format."""
    if not (path := folder / "tokenizer.json").exists() or (folder / "spiece.model").exists():
        model = _sentencepiece(folder / "spiece.model")
        return {model.id_to_piece(id): id for id in range(len(model))}, model.encode_as_pieces
    tokenizer = Tokenizer.from_file(str(path))
    return tokenizer.get_vocab(), lambda t: tokenizer.encode(t, add_special_tokens=False).tokens


def open_sentencepiece(path: Path) -> SentencePieceProcessor:
    """On Windows the library itself cannot open a path with letters beyond ASCII."""
    processor = SentencePieceProcessor()
    processor.LoadFromSerializedProto(path.read_bytes())
    return processor


def _sentencepiece(path: Path) -> SentencePieceProcessor:
    try:
        return open_sentencepiece(path)
    except (OSError, RuntimeError) as error:
        raise InputError(f"the model's tokenizer, {path}, is missing or damaged") from error
