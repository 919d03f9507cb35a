"""The space between two sentences, where only one of the two languages writes any."""

from collections.abc import Sequence
from itertools import takewhile
from unicodedata import east_asian_width

from redraft.formats.documents.core.runs import Run, plain_text, shared_pairs


def respaced(
    sentence: Sequence[Run], rest: Sequence[Run], following: Run, spaces: bool
) -> list[Run]:
    """What follows a translated sentence, with a space before its first word or with none.

    `rest` runs up to the `following` translation, which is empty at the end of a paragraph.
    """
    gap = list(takewhile(lambda run: not run.plain.strip(), rest))
    after = [*rest[len(gap) :], following]
    first = after[0].content
    if len(after) > 1 and isinstance(first, str) and first[0].isspace():
        space = first[: len(first) - len(first.lstrip())]
        gap, after[0] = [*gap, Run(space, after[0].pairs)], Run(first.lstrip(), after[0].pairs)
    end = plain_text(sentence)[-1:]
    if not (end.strip() and after[0].plain) or plain_text(gap).strip(" \u3000"):
        return list(rest)  # A line break or a tab is more than a space.
    marks = [run for run in gap if not run.is_text]
    if not spaces:
        # After a word or a narrow mark, as in a menu of links, the space still parts the two.
        gap = marks if east_asian_width(end) in "WF" and not end.isalnum() else gap
    elif " " not in plain_text(run for run in gap if run.is_text):
        gap = [*marks, Run(" ", shared_pairs([sentence[-1], after[0]]))]
    return [*gap, *after[:-1]]
