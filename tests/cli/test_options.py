import pytest

from redraft.cli.options import open_model
from redraft.engine import InputError


def test_a_model_beside_another_pair_is_refused(model_folder):
    assert open_model(model_folder, "en-US", None).languages == ("en", "de")
    with pytest.raises(InputError, match="translates en to de, not en to fr"):
        open_model(model_folder, "en", "fr")


def test_a_container_s_default_pair_only_gets_a_note(model_folder, monkeypatch, capsys):
    monkeypatch.setenv("REDRAFT_TARGET", "fr")
    assert open_model(model_folder, None, "fr").languages == ("en", "de")
    assert "translates en to de, not any language to fr" in capsys.readouterr().err
