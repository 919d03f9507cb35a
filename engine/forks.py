"""Shares many texts out among copies of this process. Linux only.

Python runs one thread at a time, and is nearly half of a batched translation's time. So threads can
keep two cores busy at most. A copy begins with all that the engine has loaded, and shares its
memory. A server cannot do this: its other threads hold locks, which would stay taken in the copy.
"""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, TypeVar

from redraft.engine.side_by_side import side_by_side

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class _Ended(NamedTuple):
    result: Any
    error: Exception | None = None


@contextmanager
def in_forks(
    work: Callable[[_Item], _Result],
    items: Sequence[_Item],
    at_once: int,
    finished: Callable[[_Item], object],
    *,
    count: int,
    disconnect: Callable[[], None],
) -> Iterator[Iterator[_Result]]:
    """As `side_by_side`, in each of `count` processes. The results must be fit to pickle.

    `disconnect` closes the connections that two processes must not share.
    """
    ended: dict[int, _Ended] = {}
    due: dict[Any, int] = {}  # By its pipe, how many results each copy still owes.

    def do(n: int) -> None:
        try:
            ended[n] = _Ended(work(items[n]))
        except Exception as error:
            ended[n] = _Ended(None, error)

    def serve(share: range, pipe: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends it.
        sys.stderr = sys.__stderr__  # A progress bar's thread may have held that one's lock.
        for other in due:
            other.close()  # Or it would not notice that the parent is gone.
        with (
            suppress(BrokenPipeError),
            side_by_side(do, share, at_once, lambda n: pipe.send((n, ended.pop(n))), 1) as each,
        ):
            list(each)
        disconnect()

    def results() -> Iterator[_Result]:
        for n in range(len(items)):
            while n not in ended:
                pipe = wait([it for it in due if due[it]])[0]
                index, ended[index] = _receive(pipe)
                due[pipe] -= 1
                finished(items[index])
            result, error = ended.pop(n)
            if error:
                raise error
            yield result

    do(0)  # This loads the workspace and the dictionaries, so that no copy has to.
    finished(items[0])
    disconnect()
    context = multiprocessing.get_context("fork")
    with ExitStack() as stack:
        for first in range(1, count + 1):
            share, (ours, theirs) = range(first, len(items), count), context.Pipe(duplex=False)
            due[stack.enter_context(ours)] = len(share)
            with theirs:
                (copy := context.Process(target=serve, args=(share, theirs))).start()
            stack.callback(_end, copy, due, ours)
        yield results()


def _receive(pipe: Any) -> tuple[int, _Ended]:
    try:
        index, ended = pipe.recv()
    except EOFError:
        advice = "if memory ran out, set REDRAFT_PROCESSES lower"
        raise ChildProcessError(f"a process that was translating has ended: {advice}") from None
    return index, ended


def _end(copy: Any, due: dict[Any, int], pipe: Connection) -> None:
    if due[pipe]:
        copy.kill()
    copy.join()
