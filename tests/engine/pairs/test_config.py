import shutil

import pytest

from redraft.engine import InputError
from redraft.engine.pairs.config import Config

FILE = """
[llm]
url = "http://first.example"
model = "large"
key = "secret"

[pairs."en:de"]
model = "models/en-de"
neural = "adapted"

[pairs."en:fr"]
llm.model = "small"

[pairs."en:ja"]
llm = { url = "http://second.example", timeout = 60 }
neural = "none"

[pairs."de:en"]
llm = "none"
"""


@pytest.fixture
def read(tmp_path, model_folder):
    shutil.copytree(model_folder, tmp_path / "models/en-de")
    (tmp_path / "adapted").mkdir()

    def read(text, neural=None, encoding="utf-8", **llm):
        (tmp_path / "redraft.toml").write_bytes(text.encode(encoding))
        config = Config.read(tmp_path / "redraft.toml", neural, llm).extended([], [])
        return {":".join(plan.languages): plan for plan in config.plans}

    return read


def test_each_pair_has_its_model_and_drafters(read, tmp_path):
    plans = read(FILE)
    assert plans["en:de"].model == tmp_path / "models/en-de"
    assert [plan.neural for plan in plans.values()] == [
        (str(tmp_path / "adapted"),),
        ("auto",),
        (),
        ("auto",),
    ]
    llms = [plan.llm for plan in plans.values()]
    assert [llm and (llm.model, llm.key.get_secret_value(), llm.timeout) for llm in llms] == [
        ("large", "secret", 20),
        ("small", "secret", 20),
        ("large", "", 60),  # Another server gets no key that was not meant for it.
        None,
    ]
    assert read(FILE.replace("\n", "\r\n"), encoding="utf-8-sig") == plans


def test_the_command_line_beats_the_top_of_the_file(read):
    plans = read(FILE, "one/for-all", url="http://third.example")
    assert (plans["en:fr"].neural, plans["en:ja"].neural) == (("one/for-all", "auto"), ())
    llm = plans["en:fr"].llm
    assert (llm.url, llm.key.get_secret_value()) == ("http://third.example/v1", "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no pair to serve"),
        ("[pairs.en:de]", "line 1"),
        ("[pairs.en-de]", "not a language pair"),
        ('[pairs."en:German"]', "not a language code"),
        ('[pairs."en:de"]\nmodle = "x"', "pairs.en:de.modle is not a setting"),
        ('[pairs."en:de"]\nmodel = "nowhere"', "no such model folder"),
        ('[pairs."en:fr"]\nmodel = "models/en-de"', "translates en to de, not en:fr"),
        ('[pairs."en:de"]\n[pairs."EN:DE"]', "two models translate"),
        ('[llm]\nurl = "http://a.example"', "both its URL and its model"),
        ('[llm]\nurl = "a.example"\nmodel = "m"', "url: write it as"),
    ],
)
def test_a_mistake_is_named(read, text, said):
    with pytest.raises(InputError, match=said):
        read(text)


def test_a_pair_that_a_model_translates_is_that_model_s(model_folder):
    plans = Config().extended([model_folder], ["en:de", "de:en", "de:en"]).plans
    assert [(plan.model, plan.neural) for plan in plans] == [(model_folder, ()), (None, ("auto",))]
