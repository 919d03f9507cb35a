"""Explains a translation that the grammar did not derive, such as a draft with wishes granted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.alignment.relink import relink
from redraft.engine.translate.drafting import Drafting
from redraft.engine.translate.request import Request
from redraft.engine.translate.translation import AppliedRule
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Link
from redraft.language.address import manners
from redraft.text.words.forms import split_form

_USES = 4  # The newest uses of a source word, per scope, that may be credited.

# Source and target positions, the name of the reason, and the post-edits behind it.
_Claim = tuple[Sequence[int], Sequence[int], str, Sequence[str]]


class Part(NamedTuple):
    """A rule, and the positions of its words."""

    sources: Sequence[int]
    targets: Sequence[int]
    rule: AppliedRule


class Account(NamedTuple):
    links: Sequence[Link]
    parts: list[Part]


def account_for(wording: Wording, drafting: Drafting, request: Request) -> Account:
    """Each word goes to the first claim on it: a wish, a post-edit that has it, or the draft."""
    forms, count = drafting.source.forms, len(wording.words)
    wished = list(_wished(wording, drafting))
    sure = [(sources[0], targets[0]) for sources, targets, *_ in wished if sources]
    guessed = [(i, j) for i, j in drafting.aligner.links(wording.text).guessed if j < count]
    links = relink(guessed, sure)
    claims = [*wished, *_attested(wording, links, forms, request)]

    parts, free = [], set(range(count))
    for sources, targets, reason, postedits in [*claims, ((), range(count), "Draft.Words", ())]:
        if own := sorted(free.intersection(targets)):
            free.difference_update(own)
            sources = sources or sorted({i for i, j in links if j in own})
            sides = " ".join(forms[i] for i in sources), " ".join(wording.words[j] for j in own)
            rule = AppliedRule(*sides, [], [], {reason: len(own)}, [*postedits])
            parts.append(Part(sources, own, rule))
    return Account(links, sorted(parts, key=lambda part: part.targets[0]))


def _wished(wording: Wording, drafting: Drafting) -> Iterator[_Claim]:
    wishes, taken = drafting.repairer.wishes, list[list[int]]()
    source = drafting.source
    for wish in (*wishes.words, *drafting.corrected.applied):
        for place in [place for place in wording.places(wish) if place not in taken][:1]:
            taken.append(place)
            reason = "Term" if wish.is_term else "Corrected"
            yield range(*wish.span), place, reason, wish.postedits
    if wishes.address is not None and (known := manners(wording.lang)):
        for j, word in enumerate(wording.words):
            if known.marker(word, j in wording.starts, source.forms, source.lang) is wishes.address:
                yield (), [j], "Address", wishes.address_postedits


def _attested(
    wording: Wording, links: Sequence[Link], forms: Sequence[str], request: Request
) -> list[_Claim]:
    """The content words that a post-edit has for the same source word."""
    claims: list[_Claim] = []
    with request.workspace.reading() as workspace:
        vocabulary, scopes = workspace.vocabulary, workspace.scopes.ids(request.context)
        for i, j in links:
            if wording.is_content(j) and (word := vocabulary.find(forms[i])):
                postedits = [
                    workspace.by_sequence[sequence].postedit.id
                    for sequence, _, targets in workspace.table.usages(word, scopes, _USES)
                    for form in vocabulary.decode(targets)
                    if wording.morphology.same_lemma(split_form(form)[1], wording.words[j])
                ]
                if postedits:
                    claims.append(([i], [j], "PostEditSupport", [*dict.fromkeys(postedits)]))
    return claims
