"""All that a translation depends on, beside its text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from redraft.engine.model.folder import Model
from redraft.engine.model.parameters import Floats
from redraft.engine.settings import Settings
from redraft.engine.translate.draft import Drafter
from redraft.language.address import Address
from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace
from redraft.neural.encoders.loading import NO_ENCODERS, Encoders
from redraft.store.records import Context

if TYPE_CHECKING:
    from redraft.neural.llm.client import LLM


@dataclass(frozen=True)
class Request:
    model: Model
    settings: Settings
    tuned: Floats
    workspace: Locked[Workspace]
    context: Context
    drafter: Drafter | None = None
    address: Address | None = None
    llm: "LLM | None" = None
    before: tuple[str, ...] | None = None  # The source segments before the text, if they are known.
    encoders: Encoders = NO_ENCODERS

    @property
    def untaught(self) -> Locked[Workspace]:
        """A workspace that knows only the model's bitext."""
        return Locked(Workspace(self.model.vocabulary, self.model.link_counts))
