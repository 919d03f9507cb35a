"""Opens the neural model that `--neural` asks for."""

from functools import partial
from typing import TYPE_CHECKING

import typer

from redraft.neural import AUTO, NONE, adapted_folder, first_available, open_drafter

if TYPE_CHECKING:
    from redraft.engine import Model
    from redraft.neural.drafter import NeuralDrafter
    from redraft.neural.encoders.loading import Encoders

_say = partial(typer.echo, err=True)


def choose_drafter(neural: str | None, model: "Model", store: str | None) -> "NeuralDrafter | None":
    """None if the grammar is to translate alone. A `store` may have adapted models beside it."""
    name = from_catalogue(*model.languages) if neural == AUTO else neural
    if not name or name == NONE:
        return None
    adapted = adapted_folder(store) if store else None
    return open_drafter(name, *model.languages, adapted, model.weights)


def choose_encoders(neural: str | None, drafter: "NeuralDrafter | None") -> "Encoders":
    from redraft.neural.encoders.loading import open_encoders

    return open_encoders(neural, has_drafter=drafter is not None)


def from_catalogue(source_lang: str, target_lang: str) -> str | None:
    """The name that `auto` stands for. Says which it is, or that there is none."""
    if not (name := first_available(source_lang, target_lang, _say)):
        pair = f"{source_lang} to {target_lang}"
        _say(f"No neural model for {pair} could be had, so the grammar translates alone.")
    return name
