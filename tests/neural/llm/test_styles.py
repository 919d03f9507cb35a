import pytest
from pydantic import ValidationError

from redraft.engine import Engine, Model
from redraft.neural.llm.settings import LLMSettings
from tests.neural.llm.mock import Raw


def request(mock, style):
    engine = Engine(Model.empty("en", "de-AT"), llm=mock.client(prompt=style))
    engine.learn("Close the hatch.", "Schließe die Luke.")
    engine.add_terms([("door", "Tür")])
    assert engine.translate("Close the door.").text == "Schließe die Tür."
    [sent] = mock.requests
    return sent


@pytest.mark.parametrize(
    ("style", "start", "end"),
    [
        ("hy-mt", "Reference the following translations:\ndoor translates to Tür\n\n", ":\n\n"),
        (
            "translategemma",
            "You are a professional English (en) to German (Austria) (de)",
            "\n\n\n",
        ),
        ("{source_code}>{target_code} {text}", "en>de", " "),
    ],
)
def test_a_translation_model_gets_one_turn_in_its_own_style(mock, style, start, end):
    [turn] = request(mock, style)["messages"]
    assert turn["role"] == "user"
    assert turn["content"].startswith(start)
    assert turn["content"].endswith(f"{end}Close the door.")


def test_a_model_with_no_chat_template_gets_a_text_to_complete(mock):
    mock.answers = [Raw(200, '{"choices": [{"text": " Schließe die Tür."}]}'.encode())]
    assert request(mock, "seed-x")["prompt"].endswith(":\nClose the door. <de>")
    assert mock.headers[0]["path"] == "/v1/completions"


@pytest.mark.parametrize(("style", "said"), [("gemma", "name chat, hy-mt"), ("{text} {x}", "{x}")])
def test_any_other_style_is_refused(style, said):
    with pytest.raises(ValidationError, match=said):
        LLMSettings(url="http://localhost", model="m", prompt=style)
