"""`redraft translate --url`: the same, by a server."""

import base64
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO

import msgspec

from redraft.cli.job_bar import job_bar
from redraft.cli.options import uploads
from redraft.cli.remote import Remote
from redraft.engine.exchange.triage import Doubt, Triage
from redraft.engine.translate.llm_prompt import BEFORE
from redraft.formats.documents.plain import on_one_line
from redraft.formats.file import File


def translate_remotely(
    remote: Remote,
    file: Path | None,
    out: BinaryIO,
    scopes: Mapping[str, str | None],
    encoding: str,
    triage: Triage,
    warn: Callable[[str], None],
) -> None:
    """Standard input goes line by line, since a program may be waiting for each."""
    if file and file != Path("-"):
        fields = {**scopes, "encoding": encoding, "look_above": triage.above, "report": True}
        with job_bar(remote, "Translating") as id:
            form = {"data": {**fields, "id": id}, "files": uploads("file", [file])}
            answer = remote.json("POST", "/translate/file", **form)
        out.write(base64.b64decode(answer["file"]))
        triage.total, triage.doubts = (
            answer["total"],
            msgspec.convert(answer["needs_look"], list[Doubt]),
        )
        if answer["warning"]:
            warn(f"{file}: {answer['warning']}.")
        return
    before: list[str] = []
    lines = (line for chunk in sys.stdin.buffer for line in chunk.splitlines(keepends=True))
    for number, line in enumerate(lines, 1):
        text = File("standard input", line, encoding).text(first_line=number).text.rstrip("\r\n")
        answer = remote.json("POST", "/translate", json={**scopes, "text": text, "before": before})
        before = [*before, text][-BEFORE:]
        findings = [it["message"] for it in answer.get("findings", ())]
        triage.note(
            Doubt(
                number, text, answer["translation"], answer.get("expected_edit_rate", 0), findings
            )
        )
        for warning in answer.get("warnings", ()):
            warn(f"standard input, line {number}: {warning}")
        out.write(
            on_one_line(answer["translation"]).encode()
            + (line[len(line.rstrip(b"\r\n")) :] or b"\n")
        )
        out.flush()
