"""DeepL's API: glossaries. One of version 2 is one of version 3 that has a single dictionary.

Unlike a workspace's terms, a glossary holds only for the requests that name it.
"""

import csv
import io
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from pydantic import BaseModel, Field

from redraft.language.tags import is_code, primary, same_language
from redraft.server.cat.deepl.asking import Answer, Calling, find_list
from redraft.server.cat.parameters import Sent
from redraft.server.schemas import TERM_LIMIT, Language
from redraft.server.service import Served
from redraft.store.keys import Rights
from redraft.store.records import check_text
from redraft.store.word_lists import Dictionary, WordList, WordLists
from redraft.text.errors import InputError

router = APIRouter()

Title = Annotated[str, Field(min_length=1, max_length=1024)]


class Pair(BaseModel):
    source_lang: Language
    target_lang: Language


class SentDictionary(Pair):
    entries: str
    entries_format: Literal["tsv", "csv"] = "tsv"

    def parsed(self) -> Dictionary:
        languages = self.source_lang, self.target_lang
        if not all(map(is_code, languages)):
            raise InputError("source_lang and target_lang must be language codes")
        entries: dict[str, str] = {}
        for number, row in enumerate(self._rows(), 1):
            # A row of CSV may name its own languages, and then counts only for those.
            if not any(row) or (len(row) == 4 and not all(map(same_language, row[2:], languages))):
                continue
            if len(row) not in (2, 4 * (self.entries_format == "csv")) or not all(row):
                raise InputError(f"entries, line {number}: give one source and one target")
            if max(map(len, row)) > TERM_LIMIT:
                raise InputError(f"entries, line {number}: a term may have {TERM_LIMIT} characters")
            if entries.setdefault(row[0], row[1]) != row[1]:
                raise InputError(f"entries, line {number}: {row[0]!r} has a target already")
        if not entries:
            raise InputError("entries holds no term")
        return Dictionary(primary(self.source_lang), primary(self.target_lang), entries)

    def _rows(self) -> list[list[str]]:
        lines = io.StringIO(
            check_text(self.entries, "entries").removeprefix("\ufeff"), newline=None
        )
        try:
            rows = (
                list(csv.reader(lines, skipinitialspace=True))
                if self.entries_format == "csv"
                else [it.split("\t") for it in lines]
            )
        except csv.Error as error:
            raise InputError(f"entries: {error}") from None
        return [
            [" ".join(cell.split("\n")).replace("\t", " ").strip() for cell in row] for row in rows
        ]


class Single(SentDictionary):
    name: Title


class Multilingual(BaseModel):
    name: Title
    dictionaries: list[SentDictionary] = Field(min_length=1, max_length=200)


class Change(BaseModel):
    name: Title | None = None
    dictionaries: list[SentDictionary] = Field([], max_length=200)


def _readable(caller: Calling, service: Served) -> WordLists:
    return WordLists(service.store.database, caller.workspace())


def _writable(caller: Calling, service: Served) -> WordLists:
    return _readable(caller.require(Rights.POSTEDIT), service)


Readable = Annotated[WordLists, Depends(_readable)]
Writable = Annotated[WordLists, Depends(_writable)]


@router.post("/v2/glossaries", status_code=201)
def create_single(lists: Writable, sent: Sent) -> Answer:
    new = sent.read(Single)
    return _single(lists.add(new.name, [new.parsed()]))


@router.get("/v2/glossaries")
def list_single(lists: Readable) -> Answer:
    return {"glossaries": [_single(it) for it in lists.all() if len(it.dictionaries) == 1]}


@router.get("/v2/glossaries/{id}")
def get_single(id: str, lists: Readable) -> Answer:
    return _single(_only_single(find_list(lists, id)))


@router.get("/v2/glossaries/{id}/entries", response_class=Response)
def get_single_entries(id: str, lists: Readable) -> Response:
    [dictionary] = _only_single(find_list(lists, id)).dictionaries
    return Response(_as_tsv(dictionary), media_type="text/tab-separated-values")


@router.delete("/v2/glossaries/{id}", status_code=204)
@router.delete("/v3/glossaries/{id}", status_code=204)
def delete(id: str, lists: Writable) -> None:
    lists.delete(find_list(lists, id))


@router.post("/v3/glossaries", status_code=201)
def create(lists: Writable, sent: Sent) -> Answer:
    new = sent.read(Multilingual)
    return _multilingual(lists.add(new.name, [it.parsed() for it in new.dictionaries]))


@router.get("/v3/glossaries")
def list_all(lists: Readable) -> Answer:
    return {"glossaries": [_multilingual(it) for it in lists.all()]}


@router.get("/v3/glossaries/{id}")
def get(id: str, lists: Readable) -> Answer:
    return _multilingual(find_list(lists, id))


@router.patch("/v3/glossaries/{id}")
def change(id: str, lists: Writable, sent: Sent) -> Answer:
    """Entries are added to those that a dictionary has."""
    asked = sent.read(Change)
    added = [it.parsed() for it in asked.dictionaries]
    with lists.database.write():
        old = find_list(lists, id)
        lists.put(new := replace(old.with_entries(added), name=asked.name or old.name))
    return _multilingual(new)


@router.get("/v3/glossaries/{id}/entries")
def get_entries(id: str, lists: Readable, sent: Sent) -> Answer:
    found = _dictionary(find_list(lists, id), sent.read(Pair))
    return {
        "dictionaries": [_counted(found) | {"entries": _as_tsv(found), "entries_format": "tsv"}]
    }


@router.put("/v3/glossaries/{id}/dictionaries")
def put_dictionary(id: str, lists: Writable, sent: Sent) -> Answer:
    new = sent.read(SentDictionary).parsed()
    with lists.database.write():
        lists.put(find_list(lists, id).without(new).with_entries([new]))
    return _counted(new)


@router.delete("/v3/glossaries/{id}/dictionaries", status_code=204)
def delete_dictionary(id: str, lists: Writable, sent: Sent) -> None:
    with lists.database.write():
        old = find_list(lists, id)
        lists.put(old.without(_dictionary(old, sent.read(Pair))))


def _dictionary(found: WordList, pair: Pair) -> Dictionary:
    if dictionary := found.dictionary(pair.source_lang, pair.target_lang):
        return dictionary
    raise HTTPException(404, "the glossary has no dictionary for these languages")


def _only_single(found: WordList) -> WordList:
    if len(found.dictionaries) != 1:
        raise InputError("this glossary is not for one language pair: ask for it under /v3")
    return found


def _header(it: WordList) -> Answer:
    created = it.created.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return {"glossary_id": it.id, "name": it.name, "creation_time": created}


def _single(it: WordList) -> Answer:
    return _header(it) | _counted(it.dictionaries[0]) | {"ready": True}


def _multilingual(it: WordList) -> Answer:
    return _header(it) | {"dictionaries": [*map(_counted, it.dictionaries)]}


def _counted(it: Dictionary) -> Answer:
    return {
        "source_lang": it.source_lang,
        "target_lang": it.target_lang,
        "entry_count": len(it.entries),
    }


def _as_tsv(dictionary: Dictionary) -> str:
    return "\n".join(map("\t".join, dictionary.entries.items()))
