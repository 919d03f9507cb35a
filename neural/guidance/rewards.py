"""From a candidate token's features to its reward: a weighted sum, as in the grammar.

A feature's weight is its own parameter, plus one for each condition times that condition's value.
So evidence may count for more at the start of a word, say, than inside one.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor

TUNED = Path(__file__).with_name("reward_weights.json")  # From benchmarks/reward_weights.py.
_CONDITIONS = ("LogProb", "WordStart", "Neighbours.Best", "PostEdits.Agreement")


class Rewards:
    def __init__(self, features: Sequence[str]) -> None:
        suffixes = ["", *(f"@{condition}" for condition in _CONDITIONS)]
        self._names = [feature + suffix for feature in features for suffix in suffixes]
        self._conditions = torch.tensor([features.index(name) for name in _CONDITIONS])
        self.weights = torch.zeros(len(features), len(suffixes))

    def __call__(self, features: Tensor) -> Tensor:
        sums = features @ self.weights
        return sums[..., 0] + (sums[..., 1:] * features[..., self._conditions]).sum(-1)

    @classmethod
    def load(cls, features: Sequence[str], path: Path = TUNED) -> Self:
        stored, rewards = json.loads(path.read_bytes()), cls(features)
        rewards.weights.view(-1)[:] = torch.tensor([stored[name] for name in rewards._names])
        return rewards

    def save(self, path: Path) -> None:
        values = (round(value, 3) for value in self.weights.view(-1).tolist())
        path.write_text(json.dumps(dict(zip(self._names, values, strict=True)), indent=2) + "\n")
