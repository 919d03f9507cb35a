"""Opens the neural model that `--neural` asks for."""

from typing import TYPE_CHECKING

import typer

from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine import Model
    from redraft.neural.drafter import NeuralDrafter

AUTO, NONE = "auto", "none"


def choose_drafter(neural: str | None, model: "Model", store: str | None) -> "NeuralDrafter | None":
    """None if the grammar is to translate alone. A `store` may have adapted models beside it."""
    from redraft.neural import adapted_folder, open_drafter

    name = first_available(*model.languages) if neural == AUTO else neural
    if not name or name == NONE:
        return None
    adapted = adapted_folder(store) if store else None
    return open_drafter(name, *model.languages, adapted, model.weights)


def first_available(source_lang: str, target_lang: str) -> str | None:
    """The catalogue's best model for the pair that is here or can be fetched. Says which it is.

    One that is here comes first, so that a later start needs no network and changes no model.
    """
    from redraft.neural.serving.baseline import locate
    from redraft.neural.serving.catalogue import listings

    listed, pair = list(listings(source_lang, target_lang)), f"{source_lang} to {target_lang}"
    for download in False, True:
        for name, licence in listed:
            if download:
                typer.echo(f"Fetching {name} from Hugging Face.", err=True)
            try:
                locate(name, download=download)
            except InputError:
                continue
            typer.echo(f"{name} (licence: {licence}) drafts {pair}.", err=True)
            return name
    cause = "could be fetched" if listed else "is in the catalogue"
    typer.echo(f"No neural model for {pair} {cause}, so the grammar translates alone.", err=True)
    return None
