import hashlib
import os

import pytest

from redraft.neural.serving import fingerprints
from redraft.neural.serving.fingerprints import WORTH_NOTING, fingerprint


@pytest.fixture
def weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprints, "user_cache_path", lambda name: tmp_path / name)
    (path := tmp_path / "model.safetensors").write_bytes(bytes(WORTH_NOTING))
    return path


def expected(path):
    """Adapted models of earlier releases hold it."""
    return hashlib.sha256(hashlib.sha256(path.read_bytes()).digest()).hexdigest()[:16]


def test_large_weights_are_read_once(weights, monkeypatch):
    assert fingerprint([weights]) == expected(weights)
    monkeypatch.delattr(hashlib, "file_digest")
    assert fingerprint([weights]) == expected(weights)


def test_other_weights_of_the_same_size_and_date_are_noticed(weights):
    before, status = fingerprint([weights]), weights.stat()
    weights.write_bytes(b"1" * WORTH_NOTING)
    os.utime(weights, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert fingerprint([weights]) == expected(weights) != before


def test_a_note_that_was_cut_short_is_not_believed(weights, tmp_path):
    fingerprint([weights])
    [note] = (tmp_path / "redraft" / "digests").iterdir()
    note.write_bytes(b"")
    assert fingerprint([weights]) == expected(weights)
