"""Who is calling, and what text and documents have in common: languages, formality, glossaries."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel, BeforeValidator, Field

from redraft.engine import Engine
from redraft.engine.pairs.plan import Languages, describe
from redraft.language.address import manners
from redraft.language.detection import likeliest
from redraft.language.tags import matches, primary, same_language
from redraft.memory.glossary import Glossary
from redraft.server.access import Caller, authenticate, bearer_secret
from redraft.server.cat.parameters import Sent
from redraft.server.schemas import Language, Name
from redraft.server.service import Service
from redraft.store.database import StoreUnavailableError
from redraft.store.terms import new_term
from redraft.store.usage import Usage
from redraft.store.word_lists import WordList, WordLists
from redraft.text.errors import InputError

logger = logging.getLogger(__name__)

Answer = dict[str, Any]


def _listed(value: object) -> object:
    """A form has a list as repeated fields, or with commas between."""
    return (
        [it.strip() for it in value.split(",") if it.strip()] if isinstance(value, str) else value
    )


Names = Annotated[list[Name], BeforeValidator(_listed), Field(max_length=100)]
Formality = Literal["default", "more", "less", "prefer_more", "prefer_less"]


class Credentials(BaseModel):
    auth_key: str | None = None  # DeepL has retired it, but older connectors still send it.


def _caller(request: Request, sent: Sent) -> Caller:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    own = secret if scheme.lower() == "deepl-auth-key" else bearer_secret(request)
    return Caller(authenticate(request, own or sent.read(Credentials).auth_key))


Calling = Annotated[Caller, Depends(_caller)]


@dataclass(frozen=True, slots=True)
class Setup:
    """How one text is to be translated."""

    engine: Engine
    address: str | None
    glossary: Glossary | None


class Asked(BaseModel):
    target_lang: Annotated[Language, Field(min_length=2)]
    source_lang: Language | None = None
    # Weblate has sent its default with a space after it.
    formality: Annotated[Formality, BeforeValidator(lambda it: str(it or "default").strip())] = (
        "default"
    )
    glossary_id: Annotated[str, Field(max_length=100)] | None = None
    glossary_ids: Names = []

    def pair(self, service: Service, workspace: str, sample: Callable[[], str]) -> Languages:
        """A missing source language is the likeliest of those that lead to the target."""
        source = self.source_lang
        if not source:
            served = service.pairs(workspace)
            sources = list(
                dict.fromkeys(it[0] for it in served if matches(it[1], self.target_lang))
            )
            source = likeliest(sample(), sources) if len(sources) > 1 else next(iter(sources), None)
        return service.pair(workspace, source and source.lower(), self.target_lang.lower())

    def setup(self, service: Service, workspace: str, pair: Languages) -> Setup:
        glossary = self._glossary(WordLists(service.store.database, workspace), pair)
        return Setup(service.engine(workspace, *pair), self._address(pair[1]), glossary)

    def _address(self, lang: str) -> str | None:
        if self.formality in ("more", "less") and not has_formality(lang):
            advice = f"ask for prefer_{self.formality}, which is then ignored"
            raise InputError(f"formality is not supported for {self.target_lang}: {advice}")
        wanted = {"more": "formal", "less": "informal"}.get(self.formality.removeprefix("prefer_"))
        return wanted if has_formality(lang) else None

    def _glossary(self, lists: WordLists, pair: Languages) -> Glossary | None:
        entries: dict[str, str] = {}
        for id in filter(None, [self.glossary_id, *self.glossary_ids]):
            found = find_list(lists, id).dictionary(*pair)
            if found is None:
                raise InputError(f"the glossary {id} has no dictionary for {describe(pair)}")
            entries = found.entries | entries
        return _as_glossary(pair, tuple(entries.items())) if entries else None


def find_list(lists: WordLists, id: str) -> WordList:
    if found := lists.get(id):
        return found
    raise HTTPException(404, "there is no such glossary")


def has_formality(lang: str) -> bool:
    return manners(lang) is not None


def source_code(lang: str) -> str:
    return primary(lang).upper()


def is_own_language(asked: Asked) -> bool:
    """Then DeepL gives the text back as it is."""
    return bool(asked.source_lang and same_language(asked.source_lang, asked.target_lang))


def count_usage(service: Service, workspace: str, characters: int) -> None:
    """A translation is still given when the store cannot be written to."""
    try:
        Usage(service.store.database, workspace).add(characters)
    except StoreUnavailableError as error:
        logger.warning("A request's characters were not counted: %s", error)


@lru_cache(8)  # A tool names the same glossary with each of its segments.
def _as_glossary(pair: Languages, entries: tuple[tuple[str, str], ...]) -> Glossary:
    glossary = Glossary()
    for source, target in entries:
        glossary.add(new_term(pair, source, target))
    return glossary
