"""Named lists of terms that hold only where a request names them, as DeepL's glossaries do."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Self

import sqlalchemy as sa

from redraft.language.tags import same_language
from redraft.store.database import Database
from redraft.store.records import check_text
from redraft.store.schema import word_lists


@dataclass(frozen=True, slots=True)
class Dictionary:
    source_lang: str
    target_lang: str
    entries: dict[str, str]


@dataclass(frozen=True, slots=True)
class WordList:
    id: str
    name: str
    created: datetime
    dictionaries: Sequence[Dictionary] = ()

    def dictionary(self, *languages: str) -> Dictionary | None:
        """It serves all regions of its languages."""
        fitting = (
            it
            for it in self.dictionaries
            if all(map(same_language, (it.source_lang, it.target_lang), languages))
        )
        return next(fitting, None)

    def without(self, dictionary: Dictionary) -> Self:
        old = self.dictionary(dictionary.source_lang, dictionary.target_lang)
        return replace(self, dictionaries=[it for it in self.dictionaries if it is not old])

    def with_entries(self, dictionaries: Iterable[Dictionary]) -> Self:
        result = self
        for new in dictionaries:
            old = result.dictionary(new.source_lang, new.target_lang)
            merged = replace(new, entries=old.entries | new.entries) if old else new
            result = replace(result, dictionaries=[*result.without(new).dictionaries, merged])
        return result


class WordLists:
    def __init__(self, database: Database, workspace: str) -> None:
        self.database, self._workspace = database, workspace

    def get(self, id: str) -> WordList | None:
        return next(iter(self.all(id=check_text(id))), None)

    def all(self, **columns: str) -> list[WordList]:
        """Oldest first."""
        query = sa.select(*word_lists.c["id", "name", "created", "dictionaries"])
        query = query.filter_by(workspace=self._workspace, **columns).order_by("created")
        with self.database.read() as connection:
            rows = connection.execute(query).all()
        return [
            WordList(row.id, row.name, row.created, [Dictionary(**it) for it in row.dictionaries])
            for row in rows
        ]

    def add(self, name: str, dictionaries: Iterable[Dictionary]) -> WordList:
        new = WordList(str(uuid.uuid4()), name, datetime.now(UTC)).with_entries(dictionaries)
        self.put(new)
        return new

    def put(self, new: WordList) -> None:
        check_text(new.name, "name")
        with self.database.write() as connection:
            connection.execute(word_lists.delete().filter_by(workspace=self._workspace, id=new.id))
            connection.execute(word_lists.insert(), {"workspace": self._workspace, **asdict(new)})

    def delete(self, old: WordList) -> None:
        with self.database.write() as connection:
            connection.execute(word_lists.delete().filter_by(workspace=self._workspace, id=old.id))
        self.database.erase()
