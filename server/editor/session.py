"""What the editor must know before it shows anything."""

from fastapi import APIRouter
from pydantic import BaseModel

from redraft.server.access import MayPostedit
from redraft.server.editor import sample
from redraft.server.service import Served

router = APIRouter()


class LanguagePair(BaseModel):
    source_lang: str
    target_lang: str


class Session(BaseModel):
    workspace: str
    signed_in: bool
    languages: list[LanguagePair]
    has_sample: bool


@router.get("/session")
def describe_session(caller: MayPostedit, service: Served) -> Session:
    """The caller's workspace and the language pairs."""
    return Session(
        workspace=caller.workspace(),
        signed_in=caller.key is not None,
        languages=[
            LanguagePair(source_lang=source, target_lang=target) for source, target in service.pairs
        ],
        has_sample=sample.pair_for(service) is not None,
    )
