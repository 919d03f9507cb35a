from unittest import mock

from redraft.neural.serving import baseline
from redraft.neural.serving.arrivals import arrivals
from redraft.neural.serving.choice import choose


def test_a_model_that_is_copied_in_is_taken_without_the_network(tmp_path, monkeypatch):
    (folder := tmp_path / "google-t5--t5-small").mkdir()
    (folder / "model.safetensors").touch()
    monkeypatch.setenv("REDRAFT_MODELS", str(tmp_path))
    with mock.patch.object(baseline, "snapshot_download", side_effect=AssertionError):
        assert baseline.fetch(choose("en", "de", "best", print))[0] == folder


def test_a_download_is_counted_while_it_lasts(tmp_path):
    seen = []

    def download(*_, tqdm_class=None, **options):
        if tqdm_class:
            tqdm_class(total=100, unit="B", name="hub").update(40)
            seen.extend((it.name, it.progress()) for it in arrivals())
            (tmp_path / "model.safetensors").touch()
        return tmp_path

    with mock.patch.object(baseline, "snapshot_download", download):
        baseline.locate("some/model", download=True)
    assert (seen, arrivals()) == ([("some/model", (40, 100))], [])
