"""A server that a command works through, in place of a store and a model of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx2

from redraft.cli.output import open_output
from redraft.formats.file import ChoiceError
from redraft.text.errors import InputError

KEY = "REDRAFT_KEY"  # No option takes it, since a command line shows in the list of processes.


class Remote:
    def __init__(self, url: str, workspace: str | None) -> None:
        if urlsplit(url).scheme not in ("http", "https"):
            raise InputError("--url must start with http:// or https://")
        key = os.environ.get(KEY, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{KEY} holds a character that no key has")
        try:
            self._client = httpx2.Client(
                base_url=url,
                headers={"authorization": f"Bearer {key}"} if key else {},
                params={"workspace": workspace} if workspace else {},
                timeout=httpx2.Timeout(None, connect=10),  # A large file may take an hour.
            )
        except httpx2.InvalidURL as error:
            raise InputError(f"--url: {error}") from None
        self._name = self._client.base_url.copy_with(userinfo=b"")

    def close(self) -> None:
        self._client.close()

    def json(self, method: str, path: str, **request: Any) -> Any:
        with self.stream(method, path, **request) as answer:
            if "json" not in answer.headers.get("content-type", ""):
                raise InputError(f"{self._name} does not answer as Redraft does: check --url")
            answer.read()
            return answer.json()

    def save(self, out: Path | None, method: str, path: str, **request: Any) -> None:
        with self.stream(method, path, **request) as answer, open_output(out) as stream:
            stream.writelines(answer.iter_bytes())

    @contextmanager
    def stream(self, method: str, path: str, **request: Any) -> Iterator[httpx2.Response]:
        """Fields that are None are left out of a form or a query."""
        for part in {"data", "params"} & request.keys():
            request[part] = {name: it for name, it in request[part].items() if it is not None}
        try:
            with self._client.stream(method, path, **request) as answer:
                if not answer.is_success:
                    raise self._refusal(answer)
                yield answer
        except httpx2.RequestError as error:
            raise InputError(f"the server at {self._name} cannot be reached: {error}") from None

    def _refusal(self, answer: httpx2.Response) -> InputError:
        answer.read()
        try:
            body = answer.json()
            detail = str(body["detail"])
        except (ValueError, KeyError, TypeError):
            place = f" and points to {it}" if (it := answer.headers.get("location")) else ""
            return InputError(f"{self._name} answered {answer.status_code}{place}: check --url")
        if answer.status_code == 401:
            return InputError(
                f"{detail.partition(':')[0]}: put one from `redraft keys create` in {KEY}"
            )
        if choices := body.get("choices"):
            return ChoiceError(detail.removesuffix(f" with {' and '.join(choices)}"), choices)
        return InputError(detail)
