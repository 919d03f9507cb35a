"""Which of the catalogue's models drafts a pair.

The choice is kept for each pair, with the model's revision, so that later starts need no network
and change no model. A model that stands in during an outage is not kept. One that has been
copied in comes before all others.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from huggingface_hub import cached_assets_path
from pydantic import BaseModel

from redraft.language.tags import primary
from redraft.neural.serving import baseline
from redraft.neural.serving.catalogue import Listing, Size, listings
from redraft.text.errors import InputError


class _Choice(BaseModel):
    name: str = ""
    revision: str = ""
    refused: dict[str, str] = {}  # By name, why a better model cannot be had.


def choose(
    source_lang: str, target_lang: str, size: Size, say: Callable[[str], None]
) -> str | None:
    """The name of the pair's model, which is here by then. None if none can be had."""
    candidates = listings(source_lang, target_lang, size)
    if not candidates:
        return None
    if here := next((it for it in candidates if baseline.copied_in(it.name)), None):
        say(f"{here.name} (licence: {here.licence}) drafts {source_lang} to {target_lang}.")
        return here.name
    pair = f"{primary(source_lang)}-{primary(target_lang)}"
    path = cached_assets_path("redraft", "choices") / f"{pair}.{size}.json"
    kept, refused, is_settled = _read(path), {}, True
    if kept.name in (listing.name for listing in candidates):
        candidates.sort(key=lambda listing: listing.name != kept.name)
        candidates = [listing for listing in candidates if listing.name not in kept.refused]
        refused = dict(kept.refused)
        for cause in refused.values():
            say(f"{cause}. To try it again, delete {path}.")
    for listing in candidates:
        revision = kept.revision if listing.name == kept.name else ""
        try:
            name, revision = _get(listing.name, revision, say)
        except baseline.RefusedError as error:
            refused[listing.name] = str(error)
            say(f"{error}.")
        except InputError as error:
            is_settled = False
            say(f"{error}. The next start tries it again.")
        else:
            choice = _Choice(name=listing.name, revision=revision, refused=refused)
            if is_settled and choice != kept:
                with suppress(OSError):  # The cache may be read-only.
                    path.write_text(choice.model_dump_json(indent=2))
            say(f"{_describe(listing, revision)} drafts {source_lang} to {target_lang}.")
            return name
    return None


def _get(name: str, revision: str, say: Callable[[str], None]) -> tuple[str, str]:
    """Its name, and its revision. The name has that too where the cache has since got a newer."""
    pinned = f"{name}@{revision}" if revision else name
    for spelling in dict.fromkeys((name, pinned)):
        with suppress(InputError):
            folder, _ = baseline.locate(spelling, download=False)
            if revision in ("", folder.name):
                return spelling, folder.name
    say(f"Fetching {name} from Hugging Face.")
    return pinned, baseline.locate(pinned, download=True)[0].name


def _read(path: Path) -> _Choice:
    try:
        return _Choice.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return _Choice()


def _describe(listing: Listing, revision: str) -> str:
    score = f"; published BLEU: {listing.bleu}" if listing.bleu else ""
    return f"{listing.name} (licence: {listing.licence}; revision: {revision[:8]}{score})"
