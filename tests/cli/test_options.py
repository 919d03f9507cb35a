import pytest

from redraft.cli.options import check_pair, open_model
from redraft.engine import InputError


def test_a_server_that_lacks_the_named_pair_is_refused():
    check_pair("en-US", None, [("fr", "de"), ("en", "de")])
    with pytest.raises(InputError, match="translates en to de, not en to fr"):
        check_pair("en", "fr", [("en", "de")])


def test_a_container_s_default_pair_only_gets_a_note(monkeypatch, capsys):
    monkeypatch.setenv("REDRAFT_TARGET", "fr")
    check_pair(None, "fr", [("en", "de")])
    assert "translates en to de, not en to fr" in capsys.readouterr().err


def test_other_commands_go_on_with_a_note_as_they_always_have(model_folder, capsys):
    assert open_model(model_folder, "en", "fr").languages == ("en", "de")
    assert "translates en to de, not en to fr" in capsys.readouterr().err
