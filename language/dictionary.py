"""Which forms a language has, and the lemma of each, from simplemma's dictionaries.

The largest takes 260 MB as a Python dict. So each is copied once into an SQLite file in the user's
cache, which can also be read from lemma to forms. It does not say what a form is for, and it gives
each form just one lemma.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from threading import Lock

from platformdirs import user_cache_path

from redraft.language.tables import tables

_LAST_LETTER = "\U0010ffff"


class Dictionary:
    """Thread-safe. It is empty for a language that simplemma lacks. Capitals count."""

    def __init__(self, lang: str) -> None:
        self.exists = (path := _index(lang)) is not None
        if path:
            address = f"{path.as_uri()}?immutable=1"
            self._index = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = Lock()

    def lemma(self, form: str) -> str | None:
        return next(iter(self._ask("SELECT lemma FROM forms WHERE form = ?", form)), None)

    def forms(self, lemma: str) -> list[str]:
        return self._ask("SELECT form FROM forms WHERE lemma = ?", lemma)

    def lemmas_from(self, start: str, most: int) -> list[str]:
        """Some of the lemmas that start so."""
        query = "SELECT DISTINCT lemma FROM forms WHERE lemma > ? AND lemma < ? LIMIT ?"
        return self._ask(query, start, start + _LAST_LETTER, most)

    def _ask(self, query: str, *values: object) -> list[str]:
        if not self.exists:
            return []
        with self._lock:
            return [found for (found,) in self._index.execute(query, values)]


def _index(lang: str) -> Path | None:
    """None if there is no dictionary. simplemma is slow to import, so an index spares that."""
    folder, code = user_cache_path("redraft"), tables(lang).dictionary or lang
    path = folder / f"forms-{code}-{version('simplemma')}.sqlite"
    if not path.exists():
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        if code not in SUPPORTED_LANGUAGES:
            return None
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            unfinished = Path(scratch, path.name)
            with closing(sqlite3.connect(unfinished)) as index, index:
                index.execute("CREATE TABLE forms (form PRIMARY KEY, lemma) WITHOUT ROWID")
                index.executemany("INSERT INTO forms VALUES (?, ?)", _entries(code))
                index.execute("CREATE INDEX by_lemma ON forms (lemma)")
            unfinished.replace(path)
    return path


def _entries(code: str) -> Iterator[tuple[str, str]]:
    from simplemma.strategies import DefaultDictionaryFactory

    misfiled = tables(code).misfiled
    for form, lemma in DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code).items():
        yield form, misfiled.get(form, lemma)
