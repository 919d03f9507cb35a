"""Continued training: more epochs on in-domain pairs alone, starting from the baseline."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from redraft.neural.serving.examples import Example
from redraft.neural.training.networks import Trainable, padded

_IGNORED = -100  # The label that transformers leaves out of the loss.
_WARMUP_STEPS = 10
_T5_RATE, _OTHER_RATE = 3e-4, 3e-5  # T5's weights are far larger, and need larger steps.


@dataclass(frozen=True, slots=True)
class Recipe:
    learning_rate: float | None = None  # Adam's, constant after the warm-up. None: by model.
    batch_size: int = 16  # Sentence pairs.
    seed: int = 1


class Trainer:
    """Trains a network in place.

    Order and dropout depend on the seed and the step alone, so a run that is restored from a
    checkpoint goes on as if it had never stopped.
    """

    def __init__(self, network: Trainable, examples: Sequence[Example], recipe: Recipe) -> None:
        self.network, self._examples, self._recipe = network, examples, recipe
        usual = _T5_RATE if network.config.model_type.endswith("t5") else _OTHER_RATE
        self._rate = recipe.learning_rate or usual
        self._optimizer = torch.optim.Adam(network.parameters(), fused=True)
        self.steps_per_epoch = -(-len(examples) // recipe.batch_size)
        self.step = 0

    def train(self, epoch: int) -> Iterator[None]:
        """Takes the steps that are left of an epoch, counted from 1, and yields after each."""
        done = self.step - (epoch - 1) * self.steps_per_epoch
        self.network.train()
        for batch in self._batches(epoch)[done:]:
            self.step += 1
            torch.manual_seed(hash((self._recipe.seed, self.step)))
            warmth = min(1.0, self.step / _WARMUP_STEPS)
            self._optimizer.param_groups[0]["lr"] = warmth * self._rate
            torch.autograd.backward(_loss(self.network, batch))
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
            yield
        self.network.eval()

    def save(self, path: Path) -> None:
        state = {
            "network": self.network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "step": self.step,
        }
        unfinished = path.with_suffix(".unfinished")
        with unfinished.open("wb") as file:
            torch.save(state, file)
        unfinished.replace(path)

    def restore(self, path: Path) -> None:
        state = torch.load(path, map_location="cpu", weights_only=True)
        self.network.load_state_dict(state["network"])
        self._optimizer.load_state_dict(state["optimizer"])
        self.step = state["step"]

    def _batches(self, epoch: int) -> list[list[Example]]:
        """Shuffled batches of like length, so that little work goes into padding."""
        shuffler = random.Random(f"{self._recipe.seed} {epoch}")
        size = self._recipe.batch_size
        examples = sorted(self._examples, key=lambda e: len(e[1]) * shuffler.uniform(0.8, 1.25))
        batches = [examples[first : first + size] for first in range(0, len(examples), size)]
        shuffler.shuffle(batches)
        return batches


@torch.inference_mode()
def cross_entropy(network: Trainable, examples: Sequence[Example]) -> float:
    """The mean loss per target token, in nats."""
    ordered = sorted(examples, key=lambda example: len(example[1]))
    batches = [ordered[first : first + 16] for first in range(0, len(ordered), 16)]
    total = sum(_loss(network, batch).item() * _tokens(batch) for batch in batches)
    return total / max(_tokens(ordered), 1)


def _tokens(examples: Sequence[Example]) -> int:
    return sum(len(target) for _, target in examples)


def _loss(network: Trainable, batch: Sequence[Example]) -> torch.Tensor:
    pad = network.config.pad_token_id
    sources = padded([source for source, _ in batch], pad, network.device)
    labels = padded([target for _, target in batch], _IGNORED, network.device)
    loss: torch.Tensor = network(sources, attention_mask=sources != pad, labels=labels).loss
    return loss
