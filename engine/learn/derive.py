"""Derives from a post-edit what a workspace learns of it."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from redraft.engine.learn.substitutions import align_postedit
from redraft.engine.learn.update import overlap, weight_step
from redraft.engine.model.folder import Model
from redraft.engine.translate.passage import Passage
from redraft.grammar.aligned_pair import AlignedPair
from redraft.memory.corrections import Corrections
from redraft.memory.lesson import MAX_ALIGNED_TOKENS, Derived
from redraft.memory.workspace import Workspace
from redraft.native._native import Lexicon
from redraft.store.records import PostEdit
from redraft.text.preparing.pair import Pair, make_pair, target_forms
from redraft.text.preparing.source import Source
from redraft.text.words.address import manners
from redraft.text.words.forms import is_content_word, split_form
from redraft.text.words.morphology import morphology

_USUAL = 0.1  # A translation this probable is no surprise.
_LIGHT = 0.2  # The share of its words that a light edit changes.
_POINTED = 3  # All the edits of a pointed post-edit fall within this many words.


def derive(
    postedit: PostEdit, model: Model, workspace: Workspace, served: Passage | None = None
) -> Derived:
    """With its `mt` and the translations that were `served`, the result has a weight step."""
    source = Source(postedit.source, model.source_lang)
    forms = make_pair(source, postedit.target, model.target_lang, model.truecaser)
    if max(len(forms.source), len(forms.target)) > MAX_ALIGNED_TOKENS:
        return Derived()

    def read(text: str | None) -> list[str]:
        return target_forms(text, source, model.target_lang, model.truecaser) if text else []

    draft = read(postedit.draft) or _served_draft(served)
    shown = (read(postedit.mt) or draft)[:MAX_ALIGNED_TOKENS]
    lang = model.target_lang
    pair = align_postedit(forms, shown, workspace, model.languages)
    content = [j for j, form in enumerate(forms.target) if is_content_word(form, model.target_lang)]
    novel = _absent(forms.target, shown, lang) if shown else _improbable(pair, workspace.lexicon)
    changed = [j for j in content if j in novel]
    deliberate = 0 < len(changed) <= max(2 if shown else 1, _LIGHT * len(content))
    rejected = [shown[j] for j in _absent(shown, forms.target, lang)] if shown else []
    if not changed and (j := _only_edit(shown, forms.target)) in content:
        changed, rejected, deliberate = [j], [shown[j]], True  # A new ending, and nothing else.
    doubtful = not (shown and deliberate) and _is_doubtful(pair, content, workspace.lexicon)
    known = None if doubtful else manners(lang)
    return Derived(
        source=forms.source,
        target=forms.target,
        links=Derived.flatten(pair.links),
        rejected=sorted({form for form in rejected if is_content_word(form, model.target_lang)}),
        changed=changed,
        deliberate=deliberate,
        pointed=deliberate and _is_pointed(shown, forms.target),
        doubtful=doubtful,
        separators=forms.separators,
        step=weight_step(served, forms.target) if served and postedit.mt else {},
        draft_kept=round(overlap(draft, forms.target), 4) if draft else None,
        changes_kept=_changes_kept(postedit, forms, pair, model, workspace) if shown else None,
        address=known.shown_by(postedit.source, postedit.target, postedit.mt) if known else None,
    )


def _is_pointed(shown: Sequence[str], target: Sequence[str]) -> bool:
    """Whether all edits fall within a few words: a term, and perhaps its article and adjective."""
    edits = [edit for edit in Levenshtein.opcodes(shown, target) if edit.tag != "equal"]
    return not shown or (bool(edits) and edits[-1].dest_end - edits[0].dest_start <= _POINTED)


def _changes_kept(
    postedit: PostEdit, forms: Pair, pair: AlignedPair, model: Model, workspace: Workspace
) -> float | None:
    corrections = Corrections(pair.source, workspace, postedit.context, model.languages)
    due = [
        change
        for word, form in dict(zip(pair.source, forms.source, strict=True)).items()
        if is_content_word(form, model.source_lang) and (change := corrections.on_trial(word))
    ]
    return (
        round(1 - len(_absent(due, forms.target, model.target_lang)) / len(due), 4) if due else None
    )


def _served_draft(served: Passage | None) -> list[str]:
    """The server's own drafts, which the client never sees."""
    drafts = [piece.draft for piece in served.pieces] if served else []
    return [form for draft in drafts for form in draft] if all(drafts) else []


def _absent(forms: Sequence[str], others: Sequence[str], lang: str) -> set[int]:
    """The positions of the forms that are not among the others, whatever their endings."""
    same_lemma = morphology(lang).same_lemma

    def is_same(one: str, other: str) -> bool:
        return one == other or same_lemma(split_form(one)[1], split_form(other)[1])

    by_start: dict[str, set[str]] = {}
    for other in others:
        by_start.setdefault(other[:3].lower(), set()).add(other)
    return {
        j
        for j, form in enumerate(forms)
        if not any(is_same(form, other) for other in by_start.get(form[:3].lower(), ()))
    }


def _only_edit(shown: Sequence[str], target: Sequence[str]) -> int:
    """The position of the one word in which the two differ, or -1."""
    edits = [j for j, pair in enumerate(zip(shown, target, strict=False)) if pair[0] != pair[1]]
    is_only = len(edits) == 1 and len(shown) == len(target)
    return edits[0] if is_only and shown[edits[0]].lower() != target[edits[0]].lower() else -1


def _is_doubtful(pair: AlignedPair, content: Sequence[int], lexicon: Lexicon) -> bool:
    """Whether the target's familiar words have next to nothing to do with the source."""
    familiar = {j for j in content if lexicon.target_count(pair.target[j])}
    backed = {j for i, j in pair.links if lexicon.count(pair.source[i], pair.target[j])}
    return 4 * len(familiar & backed) < len(familiar) - 1


def _improbable(pair: AlignedPair, lexicon: Lexicon) -> set[int]:
    """The positions of the target words that are no usual translation of their source words."""
    usual = {
        j
        for i, j in pair.links
        if lexicon.count(pair.source[i], pair.target[j])
        > _USUAL * lexicon.source_count(pair.source[i])
    }
    return set(range(len(pair.target))) - usual
