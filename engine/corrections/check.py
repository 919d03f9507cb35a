"""The one check that a change to a draft must pass. Its rival is always the unchanged draft."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rapidfuzz.distance import Levenshtein

from redraft.engine.aligner import Aligner
from redraft.engine.corrections.phrases import lemma
from redraft.engine.wishes.judge import Judge, Judges
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.text.words.forms import content_positions, split_form

if TYPE_CHECKING:
    from redraft.neural.encoders.masked import MaskedModel

# In nats: how much less likely the words that stay may become beside one change. The new words
# are not judged themselves, since a model finds any house term unlikely.
_TOLERANCE, _MASKED_TOLERANCE = 6, 4
_SMALL = 5  # In letters: the longest of most articles and prepositions.
_ABSENT = 0.4  # A source word with no link and no better cosine may have been left out.
_FAINTER = 0.15  # A source word whose best cosine falls by more has lost its translation.


class Check:
    """For one sentence, and one thread at a time."""

    def __init__(self, aligner: Aligner, lang: str, judges: Judges) -> None:
        self._aligner, self._source = aligner, aligner.source
        self._lang, self._judges = lang, judges

    def fault(
        self, draft: str, changed: str, taught: Iterable[str] = (), settled: Collection[int] = ()
    ) -> str:
        """What is wrong with a changed draft. Empty if nothing is.

        Args:
            draft: The text before the change.
            changed: The text after it.
            taught: Texts that translators wrote. Their words may be copies of the source's.
            settled: The positions of source words whose new translation a post-edit vouches for.
        """
        if changed == draft:
            return ""
        if lapse := self.lapse(draft, changed, taught, settled):
            return lapse
        old, new = Wording(draft, self._lang), Wording(changed, self._lang)
        return "reads far worse" if self.reads_worse(old, new) else ""

    def lapse(
        self, draft: str, changed: str, taught: Iterable[str] = (), settled: Collection[int] = ()
    ) -> str:
        """The same, but for how it reads, for two texts that one model has written."""
        old, new = Wording(draft, self._lang), Wording(changed, self._lang)
        # It may bring in or take out a negation only where that mends the draft.
        is_due = is_negated(self._source.forms, self._source.lang)
        if is_negated(old.words, self._lang) != is_negated(new.words, self._lang) != is_due:
            return "changes a negation"
        if self._copies(new) - self._copies(old) - self._words_in(taught):
            return "copies a source word"
        if self._repeats(old, new):
            return "repeats a word"
        return "drops a word" if self._dropped(draft, changed).difference(settled) else ""

    def is_suspect(self, text: str) -> bool:
        """Whether a translation might fail beside another. It spares writing that other one."""
        wording, source, aligner = Wording(text, self._lang), self._source, self._aligner
        unlinked = content_positions(source.forms, source.lang)
        unlinked.difference_update(i for i, _ in aligner.links(text).guessed)
        cosines = aligner.cosines(aligner.forms(text))
        return (
            is_negated(wording.words, self._lang) != is_negated(source.forms, source.lang)
            or self._repeats(Wording("", self._lang), wording)
            or (cosines is not None and any(cosines[i].max() < _ABSENT for i in unlinked))
        )

    def _copies(self, wording: Wording) -> set[str]:
        words = (word for j, word in enumerate(wording.words) if wording.is_content(j))
        return {word.casefold() for word in words}.intersection(self._source.forms)

    def _words_in(self, texts: Iterable[str]) -> set[str]:
        return {word.casefold() for text in texts for word in Wording(text, self._lang).words}

    def _repeats(self, old: Wording, new: Wording) -> bool:
        """Whether a content word comes more often than in the draft, and than any in the source.

        Any word or mark counts if it stands twice in a row.
        """
        if _doubled(new.words) - _doubled(old.words) - _doubled(self._source.copies):
            return True
        before, after = (_lemma_counts(each.words, self._lang) for each in (old, new))
        most = max(_lemma_counts(self._source.forms, self._source.lang).values(), default=1)
        return any(count > max(most, before[word]) for word, count in after.items())

    def _dropped(self, draft: str, changed: str) -> set[int]:
        """The source's content words that the draft surely translates, and the change does not."""
        aligner, content = self._aligner, content_positions(self._source.forms, self._source.lang)
        lost = content.intersection(i for i, _ in aligner.links(draft).sure)
        lost.difference_update(i for i, _ in aligner.links(changed).guessed)
        old, new = (aligner.cosines(aligner.forms(text)) for text in (draft, changed))
        if old is None or new is None:
            return lost
        # Half of a compound often has no link, but it is as near to the compound as to its word.
        return {i for i in lost if old[i].max() - new[i].max() > _FAINTER}

    def reads_worse(self, old: Wording, new: Wording) -> bool:
        blocks = Levenshtein.opcodes(old.words, new.words).as_matching_blocks()
        kept = [(block.a, block.b, block.size) for block in blocks if block.size]
        if self._judges.neural:
            judge = self._judges.neural(self._source.text)
            # What comes before the first change is as likely as it was.
            losses = (
                _log_prob(judge, old, a, size) - _log_prob(judge, new, b, size)
                for a, b, size in kept
                if a or b
            )
            return any(loss > _TOLERANCE for loss in losses)
        if model := self._judges.masked:
            return _edge_loss(model, old, new, kept) > _MASKED_TOLERANCE
        return False


def _log_prob(judge: Judge, wording: Wording, start: int, size: int) -> float:
    """Of some words in a row, after those before them."""
    given = wording.text[: wording.spans[start - 1][1]] if start else ""
    is_end = start + size == len(wording.words)
    return judge.score([wording.text[: wording.spans[start + size - 1][1]]], given, whole=is_end)[0]


def _edge_loss(
    model: "MaskedModel", old: Wording, new: Wording, kept: Sequence[tuple[int, int, int]]
) -> float:
    """The most that a word beside a change has lost.

    A long word counts half, since it loses by any unusual neighbour and not by grammar alone.
    """
    edges = {(a, b) for a, b, _ in kept if a or b}
    edges |= {(a + n - 1, b + n - 1) for a, b, n in kept if a + n < len(old.words)}
    losses = (
        (model.score(old.text, old.spans[a]) - model.score(new.text, new.spans[b]))
        / (1 + (len(old.words[a]) > _SMALL))
        for a, b in edges
    )
    return max(losses, default=0)


def _lemma_counts(forms: Sequence[str], lang: str) -> Counter[str]:
    return Counter(lemma(forms[n], lang) for n in content_positions(forms, lang))


def _doubled(forms: Sequence[str]) -> set[str]:
    """The words and marks that stand twice in a row."""
    words = (split_form(form)[1].lower() for form in forms)
    return {one for one, other in pairwise(words) if one == other}


def is_negated(forms: Iterable[str], lang: str) -> bool:
    words = (split_form(form)[1].lower().replace("’", "'") for form in forms)
    return not language(lang).negations.isdisjoint(words)
