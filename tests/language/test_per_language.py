from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from redraft.language.per_language import per_language


def test_threads_that_ask_at_once_by_any_tag_share_one():
    made, both_inside = [], Barrier(2)

    def make(code):
        made.append(code)
        with suppress(BrokenBarrierError):
            both_inside.wait(0.05)  # It gives the other thread its chance to come in.
        return object()

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(per_language(make), ["de-AT", "deu"])
    assert one is other
    assert made == ["de"]
