"""Has the neural model go on from what a translator has typed."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import regex

from redraft.engine.translate.drafting import Drafting
from redraft.engine.translate.next_word import last_word
from redraft.engine.translate.request import Request
from redraft.engine.wishes.wording import Wording
from redraft.text.cutting.wrapping import unwrap
from redraft.text.lazy import cached_property
from redraft.text.rendering.markup import paired_tags, with_owed_tags, without_tags

# The start of a tag or a placeholder, which the grammar finishes better.
_MARKUP_BEGUN = regex.compile(r"(?r)(?:<[^>]*|\{[^}]*|[%&$\\]\S*)\Z")


class NeuralCompletion:
    """For one piece whose translation `draft` was shown, and one thread at a time."""

    def __init__(self, drafting: Drafting, request: Request, draft: str) -> None:
        self._drafting, self._request, self._draft = drafting, request, draft

    def complete(self, prefix: str) -> Iterator[str]:
        """A whole translation that starts with `prefix`, if the model drafted and can give one."""
        drafting = self._drafting
        if not drafting.evidence or _MARKUP_BEGUN.search(prefix):
            return
        prefix += _rest_of_wished_word(drafting, prefix, self._request.model.target_lang)
        tags = paired_tags(drafting.source)
        typed, rest = without_tags(prefix, tags), None
        with suppress(Exception):  # Whatever went wrong there, the grammar can complete.
            rest = self._continuer(typed)
        if rest is None or drafting.fault(typed + rest):
            return
        if tags:  # The grammar puts them back, along the alignment.
            whole = drafting.search(1, typed + rest)[1].render(0).text
            ends = (n for n in range(len(whole) + 1) if without_tags(whole[:n], tags) == typed)
            if (end := next(ends, None)) is None:
                return
            rest = with_owed_tags(whole[end:], prefix, whole, drafting.source)
        yield prefix + rest

    @cached_property
    def _continuer(self) -> Callable[[str], str | None]:
        drafter, evidence = self._request.drafter, self._drafting.evidence
        assert drafter
        assert evidence
        text = unwrap(self._drafting.source.text, self._drafting.source.lang)
        return drafter.continuer(text, self._request.context.workspace, evidence, self._draft)


def _rest_of_wished_word(drafting: Drafting, prefix: str, lang: str) -> str:
    """The model would never guess a house term from its first letters."""
    begun = last_word(prefix)
    fitting = [w for w in drafting.expected.words if begun and w.target.startswith(begun)]
    wording = Wording(prefix.removesuffix(begun), lang) if fitting else None
    unused = (wish for wish in fitting if wording and not wording.places(wish))
    return next((wish.target[len(begun) :] for wish in unused), "")
