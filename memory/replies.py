"""What an LLM has lately answered for one workspace, by a digest of the prompt."""

from collections import OrderedDict
from threading import Lock

from redraft.neural.llm.reply import Reply

_CAPACITY = 256


class Replies:
    """Thread-safe. A reply may quote any post-edit, so a workspace that loses one starts anew."""

    def __init__(self) -> None:
        self._replies: OrderedDict[bytes, Reply] = OrderedDict()
        self._lock = Lock()

    def get(self, key: bytes) -> Reply | None:
        with self._lock:
            return self._replies.get(key)

    def put(self, key: bytes, reply: Reply) -> None:
        with self._lock:
            self._replies[key] = reply
            self._replies.move_to_end(key)
            if len(self._replies) > _CAPACITY:
                self._replies.popitem(last=False)
