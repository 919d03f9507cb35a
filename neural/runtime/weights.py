"""The files of a converted model, which the native code reads by the names of their arrays.

All that a pass reads lies in one file. The tables of the vocabulary have a file each.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from redraft.native._native import PANEL, pack

Floats = NDArray[np.float32]

_LINE = 64  # Bytes. A vector that straddles two cache lines takes twice as long to load.


class WeightsWriter:
    def __init__(self, folder: Path, file: IO[bytes], *, exact: bool) -> None:
        self._folder, self._file, self._exact = folder, file, exact
        self.index: dict[str, tuple[int, int]] = {}  # Where each array starts and ends.

    def floats(self, name: str, values: Any) -> None:
        """An array, or a single number."""
        self._append(name, [np.asarray(values, np.float32).tobytes()])

    def norm(self, name: str, epsilon: float, gain: Floats, bias: Floats | None = None) -> None:
        self.floats(f"{name}.epsilon", epsilon)
        self.floats(f"{name}.gain", gain)
        if bias is not None:
            self.floats(f"{name}.bias", bias)

    def linear(self, name: str, slices: Iterable[Floats], bias: Floats | None = None) -> None:
        """A matrix with a row for each output, in slices. All but the last hold whole panels."""
        outputs, parts = 0, []
        for rows in slices:
            outputs, inputs = outputs + len(rows), rows.shape[1]
            parts.append((rows.tobytes(),) if self._exact else pack(np.ascontiguousarray(rows)))
        kinds = ("unrounded",) if self._exact else ("weights", "scales", "sums")
        for kind, own in zip(kinds, zip(*parts, strict=True), strict=True):
            self._append(f"{name}.{kind}", own)
        self.floats(f"{name}.outputs", outputs)
        self.floats(f"{name}.inputs", inputs)
        if bias is not None:
            self.floats(f"{name}.bias", np.pad(bias, (0, -outputs % PANEL)))

    def table(self, name: str, slices: Iterable[Floats]) -> None:
        """A vector for each token."""
        precision = "float32" if self._exact else "float16"
        with (self._folder / f"{name}.{precision}").open("wb") as file:
            file.writelines(rows.astype(precision).tobytes() for rows in slices)

    def _append(self, name: str, parts: Iterable[bytes]) -> None:
        self._file.write(bytes(-self._file.tell() % _LINE))
        start = self._file.tell()
        self._file.writelines(parts)
        self.index[name] = start, self._file.tell()


@contextmanager
def writing_weights(folder: Path, *, exact: bool) -> Iterator[WeightsWriter]:
    """An `exact` model keeps its weights as floats, so that it can be checked to the digit."""
    folder.mkdir()
    with (folder / "weights.bin").open("wb") as file:
        writer = WeightsWriter(folder, file, exact=exact)
        writer.floats("is_exact", exact)
        yield writer
    (folder / "index.json").write_text(json.dumps(writer.index))


def read_weights(folder: Path) -> dict[str, NDArray[np.uint8]]:
    """Each array as bytes. They are memory-mapped, so all processes share them."""
    # After each small product, BLAS's own threads spin on cores that other requests need.
    threadpool_limits(1, "blas")
    weights, index = _mapped(folder / "weights.bin"), (folder / "index.json").read_bytes()
    arrays = {name: weights[start:end] for name, (start, end) in json.loads(index).items()}
    return arrays | {path.name: _mapped(path) for path in folder.glob("*.float[13][62]")}


def _mapped(path: Path) -> NDArray[np.uint8]:
    return np.memmap(path, np.uint8, "r").view(np.ndarray)
