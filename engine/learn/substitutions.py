"""Aligns a post-edit, with an eye for words that took the place of others."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from redraft.alignment.leftovers import leftovers, relink
from redraft.engine.learn.swaps import swaps
from redraft.grammar.aligned_pair import AlignedPair, align
from redraft.grammar.compounds import compound_links, is_part
from redraft.grammar.rules import Link
from redraft.memory.workspace import Workspace
from redraft.native._native import Lexicon, Vocabulary
from redraft.text.preparing.pair import Pair
from redraft.text.words.forms import is_content_word, same_kind, same_stem

_KNOWN = 0.01  # A translation this probable is no accident.
_SETTLED = 2  # After this many like uses in a row, we expect the same kind of word again.
_CONVENTION = 5  # After this many, a word whose usual translation is absent must have a new one.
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

    def is_known(link: Link) -> bool:
        word = pair.source[link[0]]
        return lexicon.count(word, pair.target[link[1]]) > _KNOWN * lexicon.source_count(word)

    in_doubt = content - {link[0] for link in pair.links if is_known(link)}
    runs = {i: _latest_run(pair.source[i], workspace) for i in in_doubt}

    def fits(i: int, j: int) -> bool:
        return len(runs.get(i, ())) < _SETTLED or same_kind(runs[i][0], forms.target[j])

    target_content, favoured = _content(forms.target, languages[1]), set()
    if broken := {i for i, run in runs.items() if len(run) >= _CONVENTION}:
        favoured = target_content - _explained(forms, pair, content, lexicon, vocabulary)
    standing = [(i, j) for i, j in pair.links if fits(i, j) and not (favoured and i in broken)]
    sources, targets = leftovers(standing, content, target_content, is_known)
    targets |= favoured
    if not 0 < len(sources) <= _MOST or not 0 < len(targets) <= _MOST:
        return pair

    sure = []
    found = swaps(shown, forms.target, languages[1]) if shown else ()
    if swapped := [(old, j) for old, j in found if j in targets]:
        before = align(replace(forms, target=[*shown], anchors=[], zones=[]), lexicon, vocabulary)
        sure = [(i, j) for old, j in swapped for i in sorted(sources) if (i, old) in before.links]
    runs |= {i: _latest_run(pair.source[i], workspace) for i in sources - in_doubt}
    settled = [i for i in sorted(sources) if len(runs[i]) >= _SETTLED]
    possible = [(i, j) for i in settled for j in sorted(targets) if fits(i, j)]
    return replace(pair, links=relink(pair.links, sure, possible, favoured))


def _content(forms: Sequence[str], lang: str) -> set[int]:
    return {n for n, form in enumerate(forms) if is_content_word(form, lang)}


def _explained(
    forms: Pair, pair: AlignedPair, content: set[int], lexicon: Lexicon, vocabulary: Vocabulary
) -> set[int]:
    """Target positions that a source word accounts for: by a count, or as a copy or compound."""
    counted = {
        j
        for j, word in enumerate(pair.target)
        if any(lexicon.count(pair.source[i], word) for i in content)
    }
    return counted | {
        j
        for i, j in pair.links
        if not lexicon.source_count(pair.source[i])
        or same_stem(forms.source[i], forms.target[j])
        or (j not in counted and is_part(pair.source[i], forms.target[j], lexicon, vocabulary))
    }


def _latest_run(word: int, workspace: Workspace) -> list[str]:
    """What the latest post-edits have made of a word, for as long as they agree."""
    usages = workspace.table.usages(word, (-1, -1, -1), _CONVENTION + 2)
    forms = (max(workspace.vocabulary.decode(targets), key=len) for *_, targets in usages)
    newest = next(forms, None)
    return [newest, *takewhile(lambda form: same_stem(form, newest), forms)] if newest else []
