"""Train, translate, learn and forget. These names are Redraft's whole Python interface."""

from redraft.engine.engine import Engine
from redraft.engine.model.folder import Model
from redraft.engine.model.training import train
from redraft.engine.settings import Settings
from redraft.engine.translate.translation import Translation
from redraft.store.records import Context
from redraft.store.store import Store
from redraft.text.errors import InputError

__all__ = ["Context", "Engine", "InputError", "Model", "Settings", "Store", "Translation", "train"]
