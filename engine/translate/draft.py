"""A translation from elsewhere, as one more source of rules and n-grams for its sentence."""

from collections.abc import Callable, Iterator
from typing import Protocol

from redraft.engine.model.folder import Model
from redraft.engine.wishes.judge import Judge
from redraft.grammar.aligned_pair import AlignedPair, Cosines, align
from redraft.native._native import Lexicon, LookupTable, Vocabulary
from redraft.neural.guidance.evidence import Evidence
from redraft.neural.serving.output import Output
from redraft.text.numbers.values import conversions, read_amounts
from redraft.text.preparing.pair import Pair, make_pair
from redraft.text.preparing.source import Source
from redraft.text.rendering.drafts import keeps_markup
from redraft.text.rendering.render import Rendered
from redraft.text.tokens.token import Kind
from redraft.text.words.forms import CLASS_FORMS

_SPELLED_OUT = frozenset(map(str, range(13)))  # Style guides write these numbers as words.


class Drafter(Protocol):
    """A model that translates whole sentences. If a method raises, the grammar answers alone."""

    name: str

    def drafts(self, text: str, workspace: str, evidence: Evidence) -> Iterator[Output]:
        """The best translation of a sentence, and then others in case that is rejected."""

    def continuer(
        self, text: str, workspace: str, evidence: Evidence, draft: str
    ) -> Callable[[str], str | None]:
        """From what is typed in place of `draft` to what follows it, if the model can go on."""

    def scorer(self, text: str, workspace: str) -> Judge:
        """The judge of a sentence's translations."""

    def token_scores(self, text: str, translation: str, workspace: str) -> list[tuple[str, float]]:
        """Each token of a translation as the model spells it, with its log-probability."""


class Draft:
    def __init__(
        self,
        text: str,
        source: Source,
        model: Model,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        cosines: Cosines | None = None,
    ) -> None:
        forms = make_pair(source, text, model.target_lang, model.truecaser)
        self.forms = list(forms.target)
        written = Source.of(text, model.target_lang)
        # What to answer if the search keeps every word. None if the draft needs repair.
        self.verbatim = Rendered(text, written.spans) if _mend(forms, source, written) else None
        self.pair = pair = _only(align(forms, lexicon, vocabulary, cosines), _not_stray(forms))
        self.table = LookupTable()
        self.table.add(0, pair.source, pair.target, pair.links, (0, 0, 0))


def needs_repair(text: str, source: Source, model: Model) -> bool:
    """Whether a draft has lost, altered or made up a protected span or some markup."""
    forms = make_pair(source, text, model.target_lang, model.truecaser)
    return not _mend(forms, source, Source.of(text, model.target_lang))


def _mend(pair: Pair, source: Source, written: Source) -> bool:
    """Mends the pair's anchors. Returns whether the draft can be used as it is written."""
    if not (_restore_twins(pair, source, written) and keeps_markup(source, written)):
        return False
    return len(written.spans) == len(_not_stray(pair))


def _restore_twins(pair: Pair, source: Source, written: Source) -> bool:
    """Anchors each protected span that the draft has altered. Returns whether there was none.

    A number that was converted, as `2 p.m.` is to `14 Uhr`, is not altered.
    """
    lost = sorted(set(range(len(source.tokens))) - {i for i, _ in pair.anchors})
    spare = sorted(set(range(len(written.tokens))) - {j for _, j in pair.anchors})
    pair.source = list(pair.source)
    is_sound = True
    if any(source.tokens[i].kind is Kind.NUMBER for i in lost):
        amounts = (read_amounts(side.text, side.lang) for side in (source, written))
        for ours, theirs in conversions(*amounts):
            spare = [j for j in spare if not theirs.covers(written.spans[j][0])]
            for i in [i for i in lost if ours.covers(source.spans[i][0])]:
                lost.remove(i)
                pair.source[i] = source.tokens[i].surface
    for i in lost:
        token = source.tokens[i]
        if token.kind < Kind.NUMBER:
            continue
        twin = next((j for j in spare if written.tokens[j].kind is token.kind), None)
        if twin is not None:
            spare.remove(twin)
            pair.anchors.append((i, twin))
            pair.target[twin] = pair.source[i]
        elif token.surface in _SPELLED_OUT:
            pair.source[i] = token.surface  # As an ordinary word, it can be linked to one.
            continue
        is_sound = False
    return is_sound


def _not_stray(pair: Pair) -> list[int]:
    """The target's positions, but for the tags and placeholders that the draft has made up."""
    anchored = {j for _, j in pair.anchors}
    return [j for j, form in enumerate(pair.target) if form not in CLASS_FORMS or j in anchored]


def _only(pair: AlignedPair, kept: list[int]) -> AlignedPair:
    """With the target words at these positions, which include all that have links."""
    moved = {j: n for n, j in enumerate(kept)}
    links = [(i, moved[j]) for i, j in pair.links]
    return AlignedPair(pair.source, [pair.target[j] for j in kept], links)
