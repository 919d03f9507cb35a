"""All that a translation depends on, beside its text."""

from dataclasses import dataclass

from redraft.engine.model.folder import Model
from redraft.engine.model.parameters import Floats
from redraft.engine.settings import Settings
from redraft.engine.translate.draft import Drafter
from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace
from redraft.store.records import Context
from redraft.text.address import Address


@dataclass(frozen=True)
class Request:
    model: Model
    settings: Settings
    tuned: Floats
    workspace: Locked[Workspace]
    context: Context
    drafter: Drafter | None = None
    address: Address | None = None
