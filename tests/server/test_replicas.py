import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.slow

TRIES = 1000
WORDS = {"red": "rot", "door": "Tür", "old": "alt", "house": "Haus", "key": "Schlüssel"}


def word(number):
    """Numbers would generalise, and so be right without any post-edit."""
    return "".join("bcdfghjklm"[int(digit)] + "a" for digit in str(number))


def test_what_one_replica_acknowledges_the_other_knows_at_once(serve, location):
    replicas = [serve("--store", location) for _ in range(2)]
    done = threading.Event()

    def write(replica):
        """Both writers replace and forget the same few post-edits, with weight steps."""
        for number, words in enumerate(itertools.cycle(itertools.permutations(WORDS, 3))):
            source, target = " ".join(words), " ".join(map(WORDS.get, reversed(words)))
            replica.post("/postedit", id=str(number % 9), source=source, target=target, mt=source)
            if number % 7 == 0:
                assert replica.http.delete(f"/postedit/{number % 5}").status_code in (200, 404)
            if done.wait(0.05):
                return

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, replica) for replica in replicas]
        try:
            for number in range(TRIES):
                one, other = replicas[number % 2], replicas[1 - number % 2]
                one.post("/postedit", source=word(number), target=f"{word(number)}ung")
                assert other.translate(word(number)) == f"{word(number)}ung"
        finally:
            done.set()
        for writer in writers:
            writer.result()

    replicas.append(serve("--store", location))  # This one has only the log to go by.
    for words in itertools.permutations([*WORDS, word(7)], 2):
        first, *others = (r.post("/translate", text=" ".join(words), nbest=5) for r in replicas)
        assert others == [first, first]
