"""Models as transformers holds them, for training."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM

from redraft.text.errors import InputError

Trainable = Any  # A sequence-to-sequence model of transformers.


def load_trainable(folder: Path) -> Trainable:
    """The model in a folder, on the GPU if there is one."""
    try:
        network = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
    except SafetensorError as error:
        raise InputError(f"the weights in {folder} are damaged: {error}") from error
    if network.config.model_type == "marian" and network.config.tie_word_embeddings:
        # Some checkpoints hold an `lm_head.weight` that was never trained, and it would be loaded.
        network.lm_head.weight = network.get_input_embeddings().weight
    return network.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def padded(rows: Sequence[list[int]], filler: int, device: torch.device) -> torch.Tensor:
    tensors = [torch.tensor(row) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=filler).to(device)
