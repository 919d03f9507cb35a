"""DeepL's API, which most CAT tools and platforms speak."""

from fastapi import APIRouter

from redraft.server.cat.deepl import documents, glossaries, languages, text

router = APIRouter(prefix="/deepl")
for _routes in (text, documents, glossaries, languages):
    router.include_router(_routes.router)
