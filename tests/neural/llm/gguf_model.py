"""Writes a small Llama-style model from the Hugging Face hub as a GGUF file, for llama.cpp."""

import tempfile
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import cached_assets_path

from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.checkpoint import Checkpoint


def gguf_model(name):
    """It is converted once, and kept in Hugging Face's cache."""
    path = cached_assets_path("redraft", "gguf") / f"{name.rpartition('/')[2]}.gguf"
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            _convert(Baseline.find(name), unfinished := Path(scratch, path.name))
            unfinished.replace(path)
    return path


def _convert(model, out):
    config, writer = model.description("config.json"), gguf.GGUFWriter(out, "llama")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_vocabulary(writer, model)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    weights = Checkpoint(model.weights)
    for name in _tensor_names(config["num_hidden_layers"]):
        tensor = weights[f"{name}.weight"]
        if count := heads.get(name.rpartition(".")[2]):
            # Transformers rotates the two halves of a head, and llama.cpp its neighbouring pairs.
            halves = tensor.reshape(count, 2, -1, tensor.shape[1])
            tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
        precision = np.float16 if tensor.ndim == 2 else np.float32
        writer.add_tensor(f"{names.get_name(f'model.{name}')}.weight", tensor.astype(precision))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensor_names(layers):
    """The output layer is the embeddings again."""
    parts = ["input_layernorm", "post_attention_layernorm"]
    parts += [f"self_attn.{kind}_proj" for kind in "qkvo"]
    parts += [f"mlp.{kind}_proj" for kind in ("gate", "up", "down")]
    return ["embed_tokens", "norm", *(f"layers.{n}.{p}" for n in range(layers) for p in parts)]


def _add_vocabulary(writer, model):
    tokenizer = model.description("tokenizer.json")
    ids, added = tokenizer["model"]["vocab"], {t["content"] for t in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    kinds = gguf.TokenType
    writer.add_token_types([kinds.CONTROL if token in added else kinds.NORMAL for token in tokens])
    gguf.SpecialVocab(model.folder, load_merges=True).add_to_gguf(writer)
    writer.add_add_bos_token(False)
