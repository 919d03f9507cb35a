"""Who is calling. A route says what it needs by taking `caller: MayPostedit`, or one like it.

A store that has never had a key is open to this machine. Once it has one, all need a key.
"""

import ipaddress
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from redraft.projects.actor import Actor
from redraft.server.service import Service
from redraft.server.traffic.visit import visit_of
from redraft.store.keys import Key, Rights
from redraft.store.records import DEFAULT_WORKSPACE, NAME_LIMIT, check_name
from redraft.text.errors import InputError

_bearer = HTTPBearer(auto_error=False, description="A key from `redraft keys create`.")
_WHO = {
    Rights.POSTEDIT: "this key may only ask for translations",
    Rights.REVIEW: "only a reviewer or a manager can do this",
    Rights.ADMIN: "only a manager can do this",
}


@dataclass(frozen=True, slots=True)
class Caller:
    key: Key | None  # None on a server without keys, where all is allowed.
    asked: str | None = None  # The workspace in the query string.

    @property
    def rights(self) -> Rights:
        return self.key.rights if self.key else Rights.ADMIN

    def person(self, named: str) -> str:
        """Who is at work. A key's name counts for more than the one that the request gives."""
        return (self.key and self.key.name) or named

    def require(self, rights: Rights) -> "Caller":
        if not self.rights.include(rights):
            raise HTTPException(403, f"{_WHO[rights]}: it needs a key with {rights} rights")
        return self

    def actor(self, service: Service, workspace: str | None = None) -> Actor:
        """The caller as the workflow knows them."""
        may_review = self.rights.include(Rights.REVIEW)
        return Actor(service, self.workspace(workspace), self.person(""), may_review)

    def workspace(self, named: str | None = None) -> str:
        """The workspace to act in, given the one that the request's body names."""
        names = {name for name in (named, self.asked) if name is not None}
        if self.key:
            if names - {self.key.workspace}:
                raise HTTPException(403, f"this key opens only the workspace {self.key.workspace}")
            return self.key.workspace
        if len(names) > 1:
            raise InputError("the query and the body name different workspaces: name one")
        return check_name(names.pop(), "workspace") if names else DEFAULT_WORKSPACE


def is_loopback(address: str) -> bool:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return False
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_loopback


def bearer_secret(request: Request) -> str | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret if scheme.lower() == "bearer" else None


def authenticate(request: Request, secret: str | None) -> Key | None:
    """Blocks: it asks the store each time, so that a revoked key stops at once on all replicas."""
    service: Service = request.app.state.service
    if secret and (key := service.keys.verify(secret.strip())):
        visit_of(request).count_for(key.id, key.workspace)
        return key
    if service.keys.in_use():
        cause = "this key is unknown or revoked" if secret else "this server needs a key"
        advice = "send one from `redraft keys create`, as in `Authorization: Bearer KEY`"
        raise HTTPException(401, f"{cause}: {advice}", {"WWW-Authenticate": "Bearer"})
    if not (service.settings.allow_anyone or (request.client and is_loopback(request.client.host))):
        raise HTTPException(
            403,
            "this server has no keys, so it serves its own machine only: run `redraft keys create`",
        )
    return None


async def identify(request: Request) -> Key | None:
    """The key in the `Authorization` header, which is looked up once for each request."""
    if not hasattr(request.state, "key"):
        request.state.key = await run_in_threadpool(authenticate, request, bearer_secret(request))
    key: Key | None = request.state.key
    return key


def _needs(rights: Rights) -> Callable[..., Awaitable[Caller]]:
    async def caller(
        request: Request,
        _: Annotated[object, Depends(_bearer)],  # Names the header in the OpenAPI schema.
        workspace: Annotated[str | None, Query(min_length=1, max_length=NAME_LIMIT)] = None,
    ) -> Caller:
        return Caller(await identify(request), workspace).require(rights)

    return caller


MayTranslate = Annotated[Caller, Depends(_needs(Rights.TRANSLATE))]
MayPostedit = Annotated[Caller, Depends(_needs(Rights.POSTEDIT))]
MayAdminister = Annotated[Caller, Depends(_needs(Rights.ADMIN))]
