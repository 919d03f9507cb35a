"""API keys. Each opens one workspace, and only its hash is stored."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.records import check_name
from redraft.store.schema import keys

_PREFIX = "rd_"  # Lets secret scanners tell a key.
_ID_LENGTH = len(_PREFIX) + 8

_ANY = sa.select(keys.c.id).limit(1)
_ALL = keys.select().where(keys.c.id != "").order_by("created")  # See `workspaces._delete_keys`.
_BY_ID = keys.select().where(keys.c.id == sa.bindparam("id"))


class Rights(StrEnum):
    """Each includes those before it."""

    TRANSLATE = "translate"
    POSTEDIT = "postedit"
    REVIEW = "review"
    ADMIN = "admin"

    def include(self, other: "Rights") -> bool:
        order = list(Rights)
        return order.index(self) >= order.index(other)


@dataclass(frozen=True, slots=True)
class Key:
    id: str  # The secret's first characters, which are safe to show.
    workspace: str
    rights: Rights
    name: str
    created: datetime
    revoked: datetime | None


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, workspace: str, rights: Rights = Rights.POSTEDIT, name: str = "") -> str:
        """Returns the secret, which cannot be had again."""
        secret = _PREFIX + secrets.token_hex(24)
        row = {
            "id": secret[:_ID_LENGTH],
            "digest": _digest(secret),
            "workspace": check_name(workspace, "workspace"),
            "rights": rights.value,
            "name": " ".join(name.split()),
            "created": datetime.now(UTC),
        }
        with self._database.write() as connection:
            connection.execute(keys.insert(), row)
        return secret

    def verify(self, secret: str) -> Key | None:
        """The key that a secret opens, unless it is revoked."""
        if not (secret.isascii() and secret.isprintable()):
            return None
        with self._database.read() as connection:
            row = connection.execute(_BY_ID, {"id": secret[:_ID_LENGTH]}).first()
        if row and not row.revoked and hmac.compare_digest(row.digest, _digest(secret)):
            return _to_key(row)
        return None

    def standing(self) -> set[str]:
        """The ids of those that have not been revoked."""
        with self._database.read() as connection:
            return set(connection.scalars(sa.select(keys.c.id).filter_by(revoked=None)))

    def in_use(self) -> bool:
        """Revoked keys count: revoking the last key must not throw the server open."""
        with self._database.read() as connection:
            return connection.execute(_ANY).first() is not None

    def all(self) -> list[Key]:
        with self._database.read() as connection:
            return [_to_key(row) for row in connection.execute(_ALL)]

    def set_rights(self, id: str, rights: Rights) -> None:
        with self._database.write() as connection:
            connection.execute(keys.update().filter_by(id=id).values(rights=rights.value))

    def revoke(self, id_or_secret: str) -> bool:
        revoked = sa.func.coalesce(
            keys.c.revoked, sa.literal(datetime.now(UTC), keys.c.revoked.type)
        )
        update = keys.update().filter_by(id=id_or_secret[:_ID_LENGTH]).values(revoked=revoked)
        with self._database.write() as connection:
            return connection.execute(update).rowcount > 0


def _digest(secret: str) -> str:
    # A secret has 160 random bits beyond its id, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def _to_key(row: Any) -> Key:
    return Key(row.id, row.workspace, Rights(row.rights), row.name, row.created, row.revoked)
