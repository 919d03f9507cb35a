"""8-bit matrix products in torch, which make a step of decoding about three times as quick."""

import torch
from torch import Tensor, nn

from redraft.neural.serving.ensemble import Network

_VECTOR = 16  # The kernel for unrounded input crashes on a width that is no multiple of this.


def to_int8(network: Network) -> Network:
    """The same network, changed in place. Torch has a quick kernel only for AVX-512 VNNI."""
    if network.device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_vnni"):
        for parent in list(network.modules()):
            for name, child in parent.named_children():
                if isinstance(child, nn.Linear):
                    setattr(parent, name, Int8Linear(child))
    return network


class Int8Linear(nn.Module):
    """Each row of the weights has a scale of its own."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, scales = _to_int8(linear.weight.detach())
        self._columns, self._scales = self.weight.T, scales[:, 0]
        self._short_scales = self._scales.bfloat16()
        self._bias = None if linear.bias is None else linear.bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        # In a greedy step, rounding the input costs more than it saves.
        if len(rows) == 1 and rows.shape[1] % _VECTOR == 0:
            outputs = torch._weight_int8pack_mm(rows.bfloat16(), self.weight, self._short_scales)
            outputs = outputs.float()
        else:
            rows, scales = _to_int8(rows)
            outputs = torch._int_mm(rows, self._columns).float().mul_(self._scales).mul_(scales)
        outputs = outputs.view(*inputs.shape[:-1], -1)
        return outputs if self._bias is None else outputs + self._bias


def _to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(-1, keepdim=True).clamp_(min=1e-20).div_(127)
    return rows.div(scales).round_().to(torch.int8), scales
