"""Serves a model whose words were cut by other segmenters than those in use now.

Its bitext is cut anew and keeps its links, so nothing has to be aligned. The model's own folder is
not written to: the result is kept in the cache.
"""

import logging
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise, product
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from redraft.engine.model.folder import Model
from redraft.engine.model.training import Corpus, write_model
from redraft.grammar.rules import Link
from redraft.language.segmenters import segmentation
from redraft.text.errors import InputError
from redraft.text.words.forms import split_form

logger = logging.getLogger(__name__)


def resegmented(model: Model) -> Model:
    """Mostly the model itself. Its id and weights stay, and so does what was learned with it."""
    wanted = segmentation(model.languages)
    if model.manifest.segmentation == wanted:
        return model
    cache = user_cache_path("redraft") / "resegmented"
    folder = cache / "-".join([model.id, *wanted.split()])
    try:
        cache.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(cache / "lock"):
            new = _cached(model, folder)
    except OSError as error:
        raise InputError(
            f"the model for {' to '.join(model.languages)} has its words cut otherwise than this "
            f"installation does, and no copy could be made ({error}): train it again"
        ) from None
    manifest = model.manifest.model_copy(update={"segmentation": wanted})
    return replace(new, manifest=manifest, weights=model.weights)


def _cached(model: Model, folder: Path) -> Model:
    with suppress(InputError):
        return Model.load(folder)
    logger.warning("Cutting the words of a model anew, into %s. This happens only once.", folder)
    pairs = map(model.pair_texts, range(len(model.arrays["pair_starts"])))
    write_model(pairs, model.languages, folder, partial(_carried_links, model))
    return Model.load(folder)


def _carried_links(model: Model, corpus: Corpus) -> Iterator[list[Link]]:
    """Two new words are linked if any of their letters were."""
    numbers = iter(range(len(model.arrays["pair_starts"])))
    for k, sides in enumerate(zip(corpus.sources, corpus.targets, strict=True)):
        texts = corpus.pair_texts(k)  # A pair may have grown too long, and have been left out.
        n = next(n for n in numbers if model.pair_texts(n) == texts)
        sources, targets = (
            _overlaps(model.vocabulary.decode(old), corpus.vocabulary.decode(new))
            for old, new in zip(model.pair_words(n), sides, strict=True)
        )
        links = model.pair_links(n)
        yield sorted({link for i, j in links for link in product(sources[i], targets[j])})


def _overlaps(old: Sequence[str], new: Sequence[str]) -> list[range]:
    """For each old form, the positions of the new ones that share letters with it."""
    before, after = (list(accumulate(len(split_form(it)[1]) for it in s)) for s in (old, new))
    return [
        range(bisect_right(after, start), min(bisect_left(after, end) + 1, len(new)))
        for start, end in pairwise([0, *before])
    ]
