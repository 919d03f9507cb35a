import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from redraft.server import cat

pytestmark = pytest.mark.slow

CAT_ROUTES = [
    (verb, route.path)
    for protocol in cat.PROTOCOLS
    for route in protocol.router.routes
    for verb in sorted(route.methods)
]
SOUND = {"source": "en", "target": "de", "q": "a", "s": "b", "input": "a", "name": "n"}
SOUND |= {"sentence": "a", "translation": "b"}
NAMES = [*SOUND, "hints", "tuid", "terms", "type", "tmx", "csv", "memories", "external_id"]
NAMES += ["api_key", "alternatives", "compression", "modelTag", "srcLangCode", "Input"]
TEXTS = st.sampled_from(["", " ", "\0", "1", "gzip", "9" * 30, "en,de"]) | st.text(max_size=9)
VALUES = st.recursive(
    TEXTS | st.none() | st.integers(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["term", "Source"]), inner),
    max_leaves=3,
)


def test_schemathesis_finds_no_server_error(serve, tmp_path):
    server = serve("--neural", "none")  # Or a pair that it adds would fetch a model.
    server.post("/postedit", source="Open the file.", target="Öffne die Datei.", id="0")
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    options = "--checks not_a_server_error,response_schema_conformance --seed 1 --max-examples 25"
    phases = "--phases examples,coverage,fuzzing --generation-database none"
    # A first key would have all later requests refused, and a stream of events has no end.
    options += " --exclude-path-regex ^/editor/people/keys$|/events$"
    result = subprocess.run(
        [*command, *options.split(), *phases.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + server.log()
    assert "Traceback" not in server.log()


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(NAMES), VALUES, max_size=3), st.booleans())
def test_nor_does_one_come_from_the_cat_routes_which_the_schema_leaves_out(client, odd, as_files):
    files = {name: ("file", str(value).encode()) for name, value in odd.items()}
    body = {"data": SOUND, "files": files} if as_files else {"json": SOUND | odd}
    for verb, path in CAT_ROUTES:
        client.post("/modernmt/memories/connect", json={"external_ids": "m"})
        answer = client.request(verb, path.format(reference="m", id="1-1"), **body)
        assert answer.status_code in ((404,) if "download_file" in path else (200, 400, 422))
