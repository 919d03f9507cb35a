"""Beam search over a weighted mixture of models that share a vocabulary, in torch."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM
from transformers.modeling_outputs import Seq2SeqLMOutput

from redraft.neural.serving.search import length_limit
from redraft.text.errors import InputError

Network = Any  # A sequence-to-sequence model of transformers.

# New scores for the next token, from those before it, its log-probabilities and the model's state.
Rescorer = Callable[[Sequence[int], Tensor, Tensor], Tensor]

# Transformers renamed it in the course of version 5.
_CACHE = "cache" if "cache" in Seq2SeqLMOutput.__dataclass_fields__ else "past_key_values"


def load_network(folder: Path) -> Network:
    """The model in a folder, on the GPU if there is one."""
    try:
        network = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
    except SafetensorError as error:
        raise InputError(f"the weights in {folder} are damaged: {error}") from error
    return network.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def padded(rows: Sequence[list[int]], filler: int, device: torch.device) -> Tensor:
    tensors = [torch.tensor(row) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=filler).to(device)


class _Member:
    """One model's state: a row per live hypothesis, with the keys and values of its past."""

    def __init__(self, network: Network, sources: Tensor) -> None:
        self._network = network
        self._mask = sources != network.config.pad_token_id
        self._encoded = network.get_encoder()(sources, attention_mask=self._mask)[0]
        self._cache: Any = None

    def read(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """After each of some more tokens: the next one's log-probabilities, and the last layer."""
        output = self._network(
            encoder_outputs=(self._encoded,),
            attention_mask=self._mask,
            decoder_input_ids=tokens,
            use_cache=True,
            output_hidden_states=True,
            **{_CACHE: self._cache},
        )
        self._cache = output[_CACHE]
        output.logits[..., self._network.config.pad_token_id] = -math.inf
        return output.logits.log_softmax(-1), output.decoder_hidden_states[-1]

    def keep(self, rows: Tensor) -> None:
        self._encoded, self._mask = self._encoded[rows], self._mask[rows]
        self._cache.reorder_cache(rows)


class Ensemble:
    """A `Generator` in which the next token's probability is the members' weighted mean.

    A hypothesis that ends takes its place in the beam with it, so a beam of one is greedy search.
    """

    def __init__(self, *members: tuple[Network, float], beam: int = 1) -> None:
        self._networks = [network for network, weight in members if weight > 0]
        self._log_weights = [math.log(weight) for _, weight in members if weight > 0]
        self._beam = beam

    @torch.inference_mode()
    def __call__(
        self, sources: Sequence[list[int]], rescore: Rescorer | None = None
    ) -> list[list[int]]:
        config, device = self._networks[0].config, self._networks[0].device
        members, start = self._members(sources), config.decoder_start_token_id
        beams = [_Beam(self._beam, start, config.eos_token_id, length_limit(s)) for s in sources]

        while live := [tokens for beam in beams for _, tokens in beam.live]:
            log_probs, states = self._mix(members, [tokens[-1:] for tokens in live])
            log_probs, states = log_probs[:, 0], states[:, 0]
            if rescore:
                histories = (tokens[1:] for tokens in live)
                rescored = map(rescore, histories, log_probs.cpu(), states.cpu())
                log_probs = torch.stack(list(rescored)).log_softmax(-1)
            best = log_probs.topk(self._beam)
            scores, tokens = best.values.tolist(), best.indices.tolist()
            parents: list[int] = []
            first = 0
            for beam in beams:
                rows = slice(first, first + len(beam.live))
                parents += [first + row for row in beam.advance(scores[rows], tokens[rows])]
                first = rows.stop
            if parents and parents != list(range(len(live))):
                for member in members:
                    member.keep(torch.tensor(parents, device=device))
        return [beam.best() for beam in beams]

    @torch.inference_mode()
    def force(self, source: list[int], target: list[int]) -> tuple[Tensor, Tensor]:
        """What a `Rescorer` would be given before each token of a target, on the CPU."""
        start = self._networks[0].config.decoder_start_token_id
        log_probs, states = self._mix(self._members([source]), [[start, *target[:-1]]])
        return log_probs[0].cpu(), states[0].cpu()

    def _members(self, sources: Sequence[list[int]]) -> list[_Member]:
        first = self._networks[0]
        batch = padded(sources, first.config.pad_token_id, first.device)
        return [_Member(network, batch) for network in self._networks]

    def _mix(self, members: list[_Member], tokens: list[list[int]]) -> tuple[Tensor, Tensor]:
        """The mean's log-probabilities, and the last member's states."""
        batch = torch.tensor(tokens, device=self._networks[0].device)
        outputs = [member.read(batch) for member in members]
        weighted = (
            log_probs + weight
            for (log_probs, _), weight in zip(outputs, self._log_weights, strict=True)
        )
        return reduce(torch.logaddexp, weighted), outputs[-1][1]


class _Beam:
    """The hypotheses for one source, each a log-probability and its tokens."""

    def __init__(self, width: int, start: int, end: int, limit: int) -> None:
        self._width, self._end, self._limit = width, end, limit
        self.live = [(0.0, [start])]
        self._done: list[tuple[float, list[int]]] = []

    def advance(self, scores: list[list[float]], tokens: list[list[int]]) -> list[int]:
        """Extends the live hypotheses by their best next tokens; returns the survivors' parents."""
        candidates = [
            (past + score, row, [*history, token])
            for row, (past, history) in enumerate(self.live)
            for score, token in zip(scores[row], tokens[row], strict=True)
        ]
        candidates.sort(key=lambda candidate: -candidate[0])
        self.live, parents = [], []
        for score, row, history in candidates[: self._width - len(self._done)]:
            if history[-1] == self._end or len(history) > self._limit:
                self._done.append((score, history[1:]))
            else:
                self.live.append((score, history))
                parents.append(row)
        return parents

    def best(self) -> list[int]:
        """The likeliest per token, of those that ended if any did."""
        return max(self._done, key=lambda h: (h[1][-1] == self._end, h[0] / len(h[1])))[1]
