"""Against a real llama.cpp. Its model is too small to translate, and shows only the protocol."""

import shutil
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from redraft.engine import Engine, InputError, Model
from redraft.neural.llm.client import LLM
from redraft.neural.llm.prompt import Example, Prompt
from redraft.neural.llm.reply import LLMError, RejectedError
from redraft.neural.llm.settings import LLMSettings
from tests.neural.llm.gguf_model import gguf_model
from tests.store.postgres import free_port

KEY = "sesame"


@pytest.fixture
def url():
    if not (program := shutil.which("llama-server")):
        pytest.skip("needs llama.cpp's llama-server on the PATH")
    try:
        model, port = gguf_model("HuggingFaceTB/SmolLM2-135M-Instruct"), free_port()
    except InputError:
        pytest.skip("needs SmolLM2-135M-Instruct from Hugging Face")
    options = f"--host 127.0.0.1 --port {port} --ctx-size 2048 --parallel 2 --threads 1 --offline"
    command = [program, "--model", model, "--api-key", KEY, *options.split()]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http,
    ):
        try:
            while not _is_ready(http):
                assert server.poll() is None, "llama-server did not start"
                time.sleep(0.1)
            yield str(http.base_url)
        finally:
            server.kill()


def _is_ready(http):
    with suppress(httpx.TransportError):
        return http.get("/health").status_code == 200


def test_a_real_server(url):
    def client(key):
        return LLM(LLMSettings(url=url, model="smol", key=key, timeout=300))

    def ask(llm, prompt, tokens=20):
        return llm.reply(prompt.messages(), tokens, time.monotonic() + 300)

    llm, examples = client(KEY), (Example("Good night.", "Gute Nacht."),) * 2
    prompt = Prompt(("en", "de"), "Good night.", examples=examples)
    assert llm.slots() == 2
    assert ask(llm, prompt).text == "Gute Nacht."
    assert ask(llm, prompt, tokens=1).is_cut_off
    with pytest.raises(RejectedError):
        ask(llm, Prompt(("en", "de"), "word " * 2000))
    with pytest.raises(LLMError, match="refused the key"):
        ask(client("wrong"), prompt)

    engine = Engine(Model.empty("en", "de"), llm=llm)
    engine.learn("You have 3 new messages.", "Du hast 3 neue Nachrichten.")
    engine.learn("You have 5 new messages.", "Du hast 5 neue Nachrichten.")
    translation = engine.translate("You have 12 new messages.")
    assert (translation.text, translation.warnings) == ("Du hast 12 neue Nachrichten.", [])
