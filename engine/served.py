"""The latest translations served, so that learning from one need not search for it again."""

from collections import OrderedDict
from threading import Lock

from redraft.engine.passage import Passage
from redraft.store.records import Context

_CAPACITY = 256
MAX_PIECES = 4  # A longer text is not kept, and its post-edit takes no weight step.

_Key = tuple[str, str | None, Context]  # The source, its draft and its context.


class Served:
    def __init__(self) -> None:
        self._passages: OrderedDict[_Key, Passage] = OrderedDict()
        self._lock = Lock()

    def put(self, passage: Passage, draft: str | None, context: Context) -> None:
        if len(passage.pieces) > MAX_PIECES:
            return
        with self._lock:
            self._passages.pop((passage.source, draft, context), None)
            self._passages[passage.source, draft, context] = passage
            if len(self._passages) > _CAPACITY:
                self._passages.popitem(last=False)

    def take(self, source: str, draft: str | None, context: Context) -> Passage | None:
        with self._lock:
            return self._passages.pop((source, draft, context), None)
