"""Fast decoding of one model: 8-bit weights in CTranslate2."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import ctranslate2
from huggingface_hub import cached_assets_path
from safetensors import SafetensorError

from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.search import length_limit
from redraft.neural.serving.subwords import Subwords
from redraft.text.errors import InputError

_MOST_WORKERS = 8  # Each decodes one request on one core. They share the weights.


class CTranslateGenerator:
    def __init__(self, baseline: Baseline, vocabulary: Subwords, beam: int = 1) -> None:
        workers = min(os.cpu_count() or 1, _MOST_WORKERS)
        self._translator = ctranslate2.Pipeline(
            str(_converted(baseline)), compute_type="int8", inter_threads=workers, intra_threads=1
        )
        self._tokenizer = vocabulary.tokenizer
        self._beam = beam

    def __call__(self, sources: Sequence[list[int]]) -> list[list[int]]:
        results = self._translator.translate_batch(
            [self._tokenizer.convert_ids_to_tokens(source) for source in sources],
            beam_size=self._beam,
            max_input_length=0,  # The default cuts long input in silence.
            max_decoding_length=max(map(length_limit, sources)),
            return_end_token=True,
        )
        return [self._tokenizer.convert_tokens_to_ids(each.hypotheses[0]) for each in results]


def _converted(baseline: Baseline) -> Path:
    """The converted model, which is kept in Hugging Face's cache."""
    cache = cached_assets_path("redraft", namespace=f"ctranslate2-{ctranslate2.__version__}")
    folder = Path(cache, baseline.fingerprint)
    if folder.is_dir():
        return folder
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        unfinished = Path(scratch) / "model"
        converter = ctranslate2.converters.TransformersConverter(str(baseline.folder))
        try:
            converter.convert(str(unfinished), quantization="int8")
        except (SafetensorError, RuntimeError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"the model {baseline.name} cannot be converted: {cause}") from error
        if not folder.is_dir():  # Another process may have been quicker.
            unfinished.rename(folder)
    return folder
