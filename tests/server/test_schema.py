import subprocess
import sys
from pathlib import Path


def test_schemathesis_finds_no_server_error(serve, tmp_path):
    server = serve()
    server.post("/postedit", source="Open the file.", target="Öffne die Datei.", id="0")
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    options = "--checks not_a_server_error,response_schema_conformance --seed 1 --max-examples 25"
    phases = "--phases examples,coverage,fuzzing --generation-database none"
    result = subprocess.run(
        [*command, *options.split(), *phases.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + server.log()
    assert "Traceback" not in server.log()
