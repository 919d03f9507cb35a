"""Aligns a post-edit, with an eye for words that took the place of others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import Levenshtein

from redraft.alignment.leftovers import leftovers, relink
from redraft.engine.compounds import compound_links
from redraft.engine.pairs import align
from redraft.grammar.rules import Link
from redraft.grammar.template import AlignedPair
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.text.content import is_content_word, same_kind, same_stem
from redraft.text.pair import Pair

_KNOWN = 0.01  # A translation this probable is no accident.
_SETTLED = 2  # So many like uses in a row say what kind of word to expect.
_MOST = 12  # With more words left over on a side, the translation is too free to guess.


def align_postedit(
    forms: Pair, shown: Sequence[str], workspace: Workspace, languages: tuple[str, str]
) -> AlignedPair:
    """`shown` is the translation that was edited, if it is known."""
    lexicon, vocabulary = workspace.lexicon, Vocabulary(workspace.vocabulary)
    pair = align(forms, lexicon, vocabulary)
    content = _content(forms.source, languages[0])
    joined = compound_links(pair, forms.target, content, lexicon, vocabulary)
    pair = replace(pair, links=sorted([*pair.links, *joined]))

    @cache
    def settled(i: int) -> str | None:
        return _settled(pair.source[i], workspace)

    def is_known(link: Link) -> bool:
        word = pair.source[link[0]]
        return lexicon.count(word, pair.target[link[1]]) > _KNOWN * lexicon.source_count(word)

    def fits(i: int, j: int) -> bool:
        return same_kind(settled(i) or forms.target[j], forms.target[j])

    sources, targets = leftovers(
        [link for link in pair.links if is_known(link) or fits(*link)],
        content,
        _content(forms.target, languages[1]),
        is_known,
    )
    if not 0 < len(sources) <= _MOST or not 0 < len(targets) <= _MOST:
        return pair

    sure = []
    if swaps := [(old, j) for old, j in _swaps(shown, forms.target) if j in targets]:
        before = align(replace(forms, target=[*shown], anchors=[], zones=[]), lexicon, vocabulary)
        sure = [(i, j) for old, j in swaps for i in sorted(sources) if (i, old) in before.links]
    possible = [
        (i, j) for i in sorted(sources) if settled(i) for j in sorted(targets) if fits(i, j)
    ]
    return replace(pair, links=relink(pair.links, sure, possible))


def _content(forms: Sequence[str], lang: str) -> set[int]:
    return {n for n, form in enumerate(forms) if is_content_word(form, lang)}


def _swaps(shown: Sequence[str], target: Sequence[str]) -> Iterator[Link]:
    """Positions in the two texts of words that were exchanged in the midst of untouched ones."""
    for edit in Levenshtein.opcodes(shown, target):
        if edit.tag == "replace" and edit.src_end - edit.src_start <= 2:
            old, new = range(edit.src_start, edit.src_end), range(edit.dest_start, edit.dest_end)
            is_framed = old[0] == new[0] == 0 or shown[old[0] - 1] == target[new[0] - 1]
            if is_framed or shown[old.stop :][:1] == target[new.stop :][:1]:
                yield from zip(old, new, strict=True)


def _settled(word: int, workspace: Workspace) -> str | None:
    """What the latest post-edits have all made of a word."""
    usages = workspace.table.usages(word, (-1, -1, -1), _SETTLED + 1)[:_SETTLED]
    forms = [max(workspace.vocabulary.decode(targets), key=len) for *_, targets in usages]
    is_settled = len(forms) == _SETTLED and all(same_stem(form, forms[0]) for form in forms)
    return forms[0] if is_settled else None
