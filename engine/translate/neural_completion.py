"""Has the neural model go on from what a translator has typed."""

from collections.abc import Iterator
from contextlib import suppress

import regex

from redraft.engine.translate.drafting import Drafting
from redraft.engine.translate.next_word import last_word
from redraft.engine.translate.request import Request
from redraft.engine.wishes.wording import Wording
from redraft.text.typed_tags import paired_tags, with_owed_tags, without_tags
from redraft.text.wrapping import unwrap

# The start of a tag or a placeholder, which the grammar finishes better.
_MARKUP_BEGUN = regex.compile(r"(?r)(?:<[^>]*|\{[^}]*|[%&$\\]\S*)\Z")


def continue_draft(drafting: Drafting, request: Request, draft: str, prefix: str) -> Iterator[str]:
    """A whole translation that starts with `prefix`, if the model drafted and can give one."""
    source, tags = drafting.source, paired_tags(drafting.source)
    if not request.drafter or not drafting.evidence or _MARKUP_BEGUN.search(prefix):
        return
    prefix += _rest_of_wished_word(drafting, prefix, request.model.target_lang)
    typed, text = without_tags(prefix, tags), unwrap(source.text, source.lang)
    arguments = text, request.context.workspace, drafting.evidence, typed, draft
    rest = None
    with suppress(Exception):  # Whatever went wrong there, the grammar can complete.
        rest = request.drafter.complete(*arguments)
    if rest is None:
        return
    if tags:  # The grammar puts them back, along the alignment.
        whole = drafting.search(1, typed + rest, trust=1)[1].render(0).text
        ends = (n for n in range(len(whole) + 1) if without_tags(whole[:n], tags) == typed)
        if (end := next(ends, None)) is None:
            return
        rest = with_owed_tags(whole[end:], prefix, whole, source)
    yield prefix + rest


def _rest_of_wished_word(drafting: Drafting, prefix: str, lang: str) -> str:
    """The model would never guess a house term from its first letters."""
    begun = last_word(prefix)
    fitting = [w for w in drafting.repairer.wishes.words if begun and w.target.startswith(begun)]
    wording = Wording(prefix.removesuffix(begun), lang) if fitting else None
    unused = (wish for wish in fitting if wording and not wording.places(wish))
    return next((wish.target[len(begun) :] for wish in unused), "")
