"""Derives from a post-edit what a workspace learns of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from msgspec import structs
from rapidfuzz.distance import Levenshtein

from redraft.alignment.relink import relink
from redraft.engine.aligner import Aligner, Links, find_links
from redraft.engine.corrections.phrases import lemma
from redraft.engine.corrections.respelling import find_respellings
from redraft.engine.learn.exchanges import Exchange, carried_over, exchanges
from redraft.grammar.aligned_pair import Cosines
from redraft.grammar.rules import Link
from redraft.language.address import manners
from redraft.language.segmenters import segmentation
from redraft.memory.lesson import MAX_ALIGNED_TOKENS, VERSION, Derived
from redraft.memory.workspace import Workspace
from redraft.store.records import PostEdit
from redraft.text.preparing.pair import Pair
from redraft.text.preparing.source import Source
from redraft.text.words.forms import content_positions

_USUAL = 0.1  # A translation this probable is no surprise.
_LIGHT = 0.2  # The share of its content words that a light edit changes.


@dataclass(frozen=True, slots=True)
class Reading:
    """A post-edit and its draft as the encoder reads them, which it does while no lock is held."""

    postedit: PostEdit
    source: Source
    lang: str
    target: Pair
    cosines: Cosines | None = None
    senses: bytes = b""
    draft_text: str = ""
    draft: Pair | None = None
    draft_cosines: Cosines | None = None

    @classmethod
    def of(cls, postedit: PostEdit, draft: str, aligner: Aligner, lang: str) -> Self:
        target = aligner.forms(postedit.target)
        if not _fits(target):
            return cls(postedit, aligner.source, lang, target)
        known = postedit, aligner.source, lang, target, aligner.cosines(target), aligner.senses
        if not draft or not _fits(drafted := aligner.forms(draft)):
            return cls(*known)
        return cls(*known, draft, drafted, aligner.cosines(drafted))


def derive(reading: Reading, workspace: Workspace) -> Derived:
    """All but its trials and its weight step, which only a new post-edit has."""
    postedit, forms, lang = reading.postedit, reading.target, reading.lang
    derived = Derived(version=VERSION, segmentation=segmentation((reading.source.lang, lang)))
    if not _fits(forms):
        return derived
    links = find_links(forms, (reading.source.lang, lang), workspace, reading.cosines)
    derived = structs.replace(
        derived, source=forms.source, target=forms.target, separators=forms.separators
    )
    if reading.draft:
        derived, links = _beside_draft(derived, links, reading, workspace)
    else:
        derived = _beside_lexicon(derived, links, lang, workspace)
    doubtful = not (derived.draft and derived.deliberate) and _is_doubtful(
        reading, links, workspace
    )
    known, doubts = None if doubtful else manners(lang), sorted({*links.guessed} - {*links.sure})
    return structs.replace(
        derived,
        links=Derived.flatten([*links.sure, *doubts]),
        doubts=len(doubts),
        doubtful=doubtful,
        senses=reading.senses,
        respellings=() if doubtful else derived.respellings,
        address=known.shown_by(postedit.source, postedit.source_lang, postedit.target, postedit.mt)
        if known
        else None,
    )


def _beside_draft(
    derived: Derived, links: Links, reading: Reading, workspace: Workspace
) -> tuple[Derived, Links]:
    """What the draft adds: which words were changed, and the links that the new ones take over."""
    assert reading.draft
    draft, target, lang = reading.draft.target, derived.target, reading.lang
    changed, rejected = _absent(target, draft, lang), _absent(draft, target, lang)
    most = max(2, _LIGHT * len(content_positions(target, lang)))
    deliberate = 0 < len(changed) <= most and len(rejected) <= 2 * most
    exchanged: list[Exchange] = list(exchanges(draft, target, lang))
    edits = list(Levenshtein.editops(draft, target))
    if not changed and [edit.tag for edit in edits] == ["replace"]:  # A new ending, and no more.
        changed = [j for j in content_positions(target, lang) if j == edits[0].dest_pos]
        deliberate, exchanged = bool(changed), [(changed, changed)]

    source_lang = reading.source.lang
    drafted = find_links(reading.draft, (source_lang, lang), workspace, reading.draft_cosines)
    content, solid = content_positions(derived.source, source_lang), content_positions(target, lang)
    known = [(i, j) for i, j in links.sure if j in solid]
    added: list[Link] = []
    draft_links, guessed = [*drafted.sure], set[int]()
    # With no encoder, nothing would show that the words of a reworded sentence have changed places.
    for old, new in exchanged if deliberate or reading.senses else ():
        if len(new) > len(old) and not deliberate:
            continue
        # It may be the draft's word that the aligner does not know.
        draft_links += carried_over((new, old), known, drafted.sure, content)
        if not (found := carried_over((old, new), drafted.sure, known, content)) and deliberate:
            if any(n in old and i in content for i, n in drafted.sure):
                continue
            found = carried_over((old, new), drafted.guessed, known, content)
            guessed.update(i for i, _ in found)
            draft_links += [(i, n) for i in {i for i, _ in found} for n in old]
        added += found
    derived = structs.replace(
        derived,
        draft=draft,
        draft_links=Derived.flatten(sorted({*draft_links})),
        changed=tuple(changed),
        guessed=tuple(sorted(guessed)),
        deliberate=deliberate,
        edits=len(edits),
        respellings=find_respellings(reading.draft_text, reading.postedit.target, lang),
    )
    return derived, Links(relink(links.sure, added), relink(links.guessed, added))


def _beside_lexicon(derived: Derived, links: Links, lang: str, workspace: Workspace) -> Derived:
    """With no draft, the words that count as changed are the unusual translations."""
    lexicon, find = workspace.lexicon, workspace.known
    source, target = (
        [find(form) or 0 for form in side] for side in (derived.source, derived.target)
    )
    usual = {
        j
        for i, j in links.guessed
        if source[i]
        and target[j]
        and lexicon.count(source[i], target[j]) > _USUAL * lexicon.source_count(source[i])
    }
    content = content_positions(derived.target, lang)
    changed = tuple(sorted(content - usual))
    is_light = 0 < len(changed) <= max(1, _LIGHT * len(content))
    return structs.replace(derived, changed=changed, deliberate=True) if is_light else derived


def _fits(forms: Pair) -> bool:
    return max(len(forms.source), len(forms.target)) <= MAX_ALIGNED_TOKENS


def _absent(forms: Sequence[str], others: Sequence[str], lang: str) -> list[int]:
    """The positions of the content words that are not among the others, whatever their endings."""
    lemmas = {lemma(other, lang) for other in others}
    return sorted(j for j in content_positions(forms, lang) if lemma(forms[j], lang) not in lemmas)


def _is_doubtful(reading: Reading, links: Links, workspace: Workspace) -> bool:
    """Whether the target's familiar words have next to nothing to do with the source."""
    forms, lexicon, find = reading.target, workspace.lexicon, workspace.known
    familiar: Collection[int] = content_positions(forms.target, reading.lang)
    backed = {j for _, j in links.sure}
    if not reading.senses:  # An encoder is familiar with every word.
        source, target = (
            [find(form) or 0 for form in side] for side in (forms.source, forms.target)
        )
        familiar = [j for j in familiar if target[j] and lexicon.target_count(target[j])]
        backed = {j for i, j in links.guessed if source[i] and lexicon.count(source[i], target[j])}
    return 4 * len(backed.intersection(familiar)) < len(familiar) - 1
