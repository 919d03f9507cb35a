"""The tensors of a model folder, as memory-mapped arrays, read without torch.

A `.bin` file is a pickle, which could name any function to be called. Here only the few names that
describe tensors are accepted, and each stands for a function of ours.
"""

import json
import pickle
import struct
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import EllipsisType
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

import numpy as np

from redraft.neural.runtime.weights import Floats
from redraft.text.errors import InputError

# By safetensors' names and by torch's. NumPy has no bfloat16, so that is read as raw bits.
_BFLOAT16 = "<u2"
_TYPES = {
    **dict.fromkeys(("F32", "FloatStorage"), "<f4"),
    **dict.fromkeys(("F16", "HalfStorage"), "<f2"),
    **dict.fromkeys(("BF16", "BFloat16Storage"), _BFLOAT16),
    **dict.fromkeys(("F64", "DoubleStorage"), "<f8"),
    **dict.fromkeys(("I64", "LongStorage"), "<i8"),
}


@dataclass
class _Storage:
    """A run of numbers in a file."""

    path: Path
    type: str
    length: int
    offset: int = 0


class _Tensor(NamedTuple):
    storage: _Storage
    start: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None = None  # In numbers. None for the usual order.

    def read(self, rows: slice | EllipsisType) -> Floats:
        storage = self.storage
        flat = np.memmap(storage.path, storage.type, "r", storage.offset, (storage.length,))
        strides = self.strides and tuple(stride * flat.itemsize for stride in self.strides)
        # Unlike `as_strided`, this refuses a shape that reaches outside the storage.
        values = np.ndarray(self.shape, flat.dtype, flat, self.start * flat.itemsize, strides)
        values = values[rows]
        if storage.type == _BFLOAT16:
            return (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32)


class Checkpoint:
    """Reads each tensor only when it is asked for, so that few are in memory at once."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._tensors: dict[str, _Tensor] = {}
        for path in files:
            read = _safetensors if path.suffix == ".safetensors" else _pickled
            try:
                self._tensors |= {name.removeprefix("model."): t for name, t in read(path)}
            except (
                *(pickle.UnpicklingError, BadZipFile, struct.error, EOFError),
                *(ValueError, LookupError, TypeError, AttributeError),
            ) as error:
                raise InputError(f"the model file {path} cannot be read: {error}") from error

    def __contains__(self, name: str) -> bool:
        return name in self._tensors

    def __getitem__(self, name: str) -> Floats:
        return self.rows(name, ...)

    def module(self, *names: str) -> tuple[Floats, Floats | None]:
        """Its weights and its bias. Modules that read one value are stacked into one."""
        biases = [self[bias] for name in names if (bias := f"{name}.bias") in self]
        weights = np.concatenate([self[f"{name}.weight"] for name in names])
        return weights, np.concatenate(biases) if biases else None

    def rows(self, name: str, rows: slice | EllipsisType) -> Floats:
        if (tensor := self._tensors.get(name)) is None:
            raise InputError(f"the model's weights lack {name}")
        try:
            return tensor.read(rows)
        except (ValueError, TypeError) as error:
            raise InputError(f"the model file {tensor.storage.path} is cut short") from error


def _safetensors(path: Path) -> Iterator[tuple[str, _Tensor]]:
    """The format's own library cannot give bfloat16 to NumPy, and the header is plain JSON."""
    with path.open("rb") as file:
        (size,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(min(size, path.stat().st_size)))
    for name, entry in header.items():
        if type := _TYPES.get(entry.get("dtype")):
            length, offset = int(np.prod(entry["shape"])), 8 + size + entry["data_offsets"][0]
            yield name, _Tensor(_Storage(path, type, length, offset), 0, tuple(entry["shape"]))


def _pickled(path: Path) -> Iterable[tuple[str, _Tensor]]:
    storages: dict[str, _Storage] = {}

    def load(file: IO[bytes]) -> Any:
        return _Unpickler(file, path, storages).load()

    with path.open("rb") as file:
        tensors = _zipped(file, load, storages) if is_zipfile(path) else _flat(file, load, storages)
    return [(name, tensor) for name, tensor in tensors.items() if isinstance(tensor, _Tensor)]


_Load = Callable[[IO[bytes]], Any]


def _zipped(file: IO[bytes], load: _Load, storages: dict[str, _Storage]) -> Any:
    """Since torch 1.6: an uncompressed archive, with a member for each storage."""
    archive = ZipFile(file)
    folder = archive.namelist()[0].partition("/")[0]
    tensors = load(archive.open(f"{folder}/data.pkl"))
    for key, storage in storages.items():
        # A member's bytes follow its header, which ends with the lengths of two more fields.
        file.seek(archive.getinfo(f"{folder}/data/{key}").header_offset + 26)
        storage.offset = sum(struct.unpack("<HH", file.read(4))) + file.tell()
    return tensors


def _flat(file: IO[bytes], load: _Load, storages: dict[str, _Storage]) -> Any:
    """Before that: five pickles in a row, and then each storage behind its length."""
    _magic, _version, _system, tensors, keys = (load(file) for _ in range(5))
    offset = file.tell()
    for storage in map(storages.__getitem__, keys):
        storage.offset = offset + 8
        offset = storage.offset + storage.length * np.dtype(storage.type).itemsize
    return tensors


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes], path: Path, storages: dict[str, _Storage]) -> None:
        super().__init__(file)
        self._path, self._storages = path, storages

    def find_class(self, module: str, name: str) -> Any:
        match module, name:
            case "collections", "OrderedDict":
                return OrderedDict
            case "torch._utils", "_rebuild_tensor" | "_rebuild_tensor_v2":
                return lambda *fields: _Tensor(*fields[:4])
            case "torch._utils", "_rebuild_parameter":
                return lambda tensor, *_: tensor
            case "torch", _ if name in _TYPES:
                return _TYPES[name]
        raise pickle.UnpicklingError(f"it holds {module}.{name}, which is no tensor")

    def persistent_load(self, description: Any) -> _Storage:
        _, type, key, _device, length, *_ = description
        return self._storages.setdefault(key, _Storage(self._path, type, length))
