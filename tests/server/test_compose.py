"""The team profile of docker-compose.yml, with its settings and its proxy, as plain processes."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
import yaml

from tests.server.process import REDRAFT
from tests.store.postgres import free_port

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@contextmanager
def proxy(folder, replicas):
    site = (ROOT / "examples/nginx.conf").read_text()
    for name, replica in replicas.items():
        site = site.replace(f"{name}:8000", f"127.0.0.1:{replica.port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    address = f"127.0.0.1:{free_port()}"
    site = site.replace("listen 8080", f"listen {address}")
    main = f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    command = [NGINX, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    client = httpx.Client(
        base_url=f"http://{address}",
        headers={"Origin": f"http://{address}"},  # As from the editor.
        transport=httpx.HTTPTransport(retries=6),  # Of connecting, while nginx starts.
        timeout=60,
    )
    with subprocess.Popen(command) as process, client:
        try:
            yield client
        finally:
            process.kill()


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_two_replicas_behind_the_proxy_outlive_one(serve, postgres, tmp_path):
    with_defaults = re.sub(r"\$\{\w+:-(.*?)\}", r'"\1"', (ROOT / "docker-compose.yml").read_text())
    services, location = yaml.safe_load(with_defaults)["services"], postgres.new_location()
    secret = subprocess.check_output([REDRAFT, "keys", "create", "--store", location], text=True)
    overrides = {"REDRAFT_STORE": location, "REDRAFT_NEURAL": "none"}
    replicas = {
        name: serve(model=(), environment=services[name]["environment"] | overrides)
        for name in services["proxy"]["depends_on"]
    }
    with proxy(tmp_path, replicas) as http:
        assert http.get("/postedits").status_code == 401
        http.headers["Authorization"] = f"Bearer {secret.strip()}"
        for target in ("Tür", "Tor", "Pforte", "Portal"):
            if target == "Pforte":
                replicas["replica-1"].kill()
            http.post("/postedit", json={"source": "door", "target": target}).raise_for_status()
            assert http.post("/translate", json={"text": "door"}).json()["translation"] == target
