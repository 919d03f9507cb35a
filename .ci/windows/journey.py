"""A translator's first day with the portable folder. `check` runs this, and sets up Wine for it."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import docx
import httpx

from redraft.engine import Engine, Model
from redraft.store.backup import back_up
from redraft.store.store import Store

FOLDER = Path(sys.argv[1]).resolve()
DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
WORK = DRIVE / "Aufträge für März"
DATA = DRIVE / "users" / os.environ.get("USER", "root") / "AppData/Local/redraft"
STORE = ["--store", rf"C:\{DATA.relative_to(DRIVE)}/redraft.db"]
# There is no network, and the models are copied in. The browser only notes its address.
WINDOWS = os.environ | {
    "HF_HUB_OFFLINE": "1",
    "REDRAFT_MODELS": rf"C:\{WORK.name}\models",
    "BROWSER": "cmd /c echo %s > C:/opened.txt",
}
LAUNCHER = ["wine", "cmd", "/c", "Redraft.cmd"]


def redraft(*arguments: str) -> None:
    # Python under Wine needs pipes, not a terminal or a file, for its standard streams.
    options = {"cwd": FOLDER, "env": WINDOWS, "input": b"", "capture_output": True}
    done = subprocess.run([*LAUNCHER, *arguments], **options)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


@contextmanager
def double_clicked() -> Iterator[httpx.Client]:
    """It ends as a power cut would end it."""
    (opened := DRIVE / "opened.txt").unlink(missing_ok=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(LAUNCHER, cwd=FOLDER, env=WINDOWS, **pipes) as process:
        assert process.stdin and process.stdout
        process.stdin.close()
        try:
            said = []
            for line in process.stdout:
                said.append(line.decode(errors="replace"))
                if b"Keep this window open" in line:
                    break
            else:
                raise AssertionError("".join(said))
            with httpx.Client(
                base_url="http://127.0.0.1:8741", timeout=900, trust_env=False
            ) as client:
                script = client.get(re.findall(r"static/.*main\.js", client.get("/").text)[0])
                assert "javascript" in script.headers["content-type"], script.headers
                yield client
            assert "127.0.0.1:8741" in opened.read_text()
        finally:
            # This ends every program of our own Wine prefix, and gives none a chance to tidy up.
            subprocess.run(["wineserver", "--kill"])
            subprocess.run(["wineserver", "--wait"])
            print(process.stdout.read().decode(errors="replace"), end="")


def translated(client: httpx.Client, text: str) -> str:
    answer = client.post("/translate", json={"text": text}).raise_for_status().json()
    print(f"{text} -> {answer['translation']}", flush=True)
    return answer["translation"]


shutil.rmtree(WORK, ignore_errors=True)
for file in DATA.glob("redraft.db*"):
    file.unlink()
WORK.mkdir()
fetch = [sys.executable, "-m", "redraft.cli", "models", "--pair", "en:de", "--out", WORK / "models"]
subprocess.run(fetch, check=True)

with double_clicked() as server:
    assert translated(server, "We need a new dashboard.") == "Wir brauchen ein neues Dashboard."
    assert "t5-small" in server.get("/pairs").json()[0]["neural"]
    edit = {"source": "The dashboard is empty.", "target": "Der Leitstand ist leer."}
    server.post("/postedit", json=edit).raise_for_status()
    assert "Leitstand" in translated(server, "We need a new dashboard.")
with double_clicked() as server:
    assert "Leitstand" in translated(server, "We need a new dashboard.")
print("It starts, translates, learns, and survives a kill.", flush=True)

offer = docx.Document()
offer.add_paragraph("The dashboard is empty. The house is small.")
offer.save(str(WORK / "Angebot für Müller.docx"))
files = rf"C:\{WORK.name}\Angebot für Müller.docx", "--out", rf"C:\{WORK.name}\Übersetzung 1.docx"
redraft("translate", *files, "--source", "en", "--target", "de", "--neural", "auto", *STORE)
[paragraph] = docx.Document(str(WORK / "Übersetzung 1.docx")).paragraphs
assert paragraph.text == "Der Leitstand ist leer. Das Haus ist klein.", paragraph.text
print("It translates a Word file.", flush=True)

with closing(Store(WORK / "linux.db")) as store:
    Engine(Model.empty("en", "de"), store).learn("Good morning", "Grüß Gott")
back_up(WORK / "linux.db", WORK / "linux.backup")
redraft("restore", rf"C:\{WORK.name}\linux.backup", *STORE)
with closing(Store(DATA / "redraft.db")) as store:
    assert [it.target for it, _ in store.iter_postedits()] == ["Grüß Gott"]
print("It restores a backup that was made on Linux.", flush=True)
