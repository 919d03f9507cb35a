"""Names a model by its weights, so that the name survives a move and notices a replacement."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

WORTH_NOTING = 1 << 24  # Bytes.


def fingerprint(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(map(_digest, files))).hexdigest()[:16]


def _digest(path: Path) -> bytes:
    """That of a large file is noted, or each start would read hundreds of megabytes for it."""
    status = path.stat()
    if status.st_size < WORTH_NOTING:
        return _read(path)
    state = path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns
    note = user_cache_path("redraft") / "digests" / hashlib.sha256(repr(state).encode()).hexdigest()
    with suppress(OSError):
        if len(digest := note.read_bytes()) == hashlib.sha256().digest_size:
            return digest
    digest = _read(path)
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(digest)
    return digest


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
