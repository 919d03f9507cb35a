"""The server's log, which holds no segment text."""

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    """Shows where an exception came from, but not its message, which may quote a segment."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, _, frames = ei
        return "".join(["Traceback:\n", *traceback.format_tb(frames), kind.__qualname__])


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("redraft").setLevel(logging.INFO)
