"""The pairs of segments in a document and its translation. In doubt, a pair is left out."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from redraft.formats.documents.aligning.beads import Bead, align
from redraft.formats.documents.aligning.evidence import sentences_of
from redraft.formats.documents.aligning.order import are_simultaneous, in_sorted_lists
from redraft.formats.documents.core.tagging import TAG, without_tags
from redraft.formats.documents.opening import format_of
from redraft.formats.documents.segment import Segment
from redraft.formats.file import File
from redraft.formats.plausibility import are_copies
from redraft.formats.unit import Unit

UNALIGNED = "no sure counterpart"
UNTRANSLATED = "same in both documents"

_DOUBTFUL = -4.0  # The score of a bead that is left out even between good neighbours.
_SURE = 2.0  # The score that a bead needs next to a gap, or next to a doubtful bead.
_SURE_SHARE = 0.4  # Of unrelated documents up to 0.3 of the beads are sure, of translations 0.8.
_ENOUGH = 20  # Sentences, for that share to tell.
_FILLED = 0.1  # The share of copies from which a tool has filled the gaps with the source.


def read_translated(
    source: File, target: File, languages: tuple[str, str], skipped: Counter[str]
) -> Iterator[Unit]:
    """The strings of apps are matched by their keys, and all other text by its order."""
    # Each is read for the target language, so that both have that language's plural forms.
    sources = format_of(source)(source, *languages).segments
    targets = format_of(target)(target, languages[1], languages[1]).segments
    for file, segments in ((source, sources), (target, targets)):
        if not segments:
            raise file.error("holds no text to learn from")
    is_keyed = all(segment.key for segment in (*sources, *targets))
    groups = list(_by_key(sources, targets) if is_keyed else _by_order(sources, targets))
    if not groups:
        raise target.error(f"does not seem to be a translation of {source.name}")
    if not is_keyed:
        groups = list(_in_step(groups, sources, targets))
    skipped[UNALIGNED] += len(sources) - sum(len(group) for group, _ in groups)
    units = [(_string if is_keyed else _unit)(*map(_joined, group)) for group in groups]
    # In a finished file, a string that stays as it is was meant to.
    trusts_copies = is_keyed and not are_copies([(it.source, it.target) for it in units], _FILLED)
    # A plural form may have been filled with another form than the one that it translates.
    own = format_of(source)(source, languages[0], languages[0]).segments if is_keyed else ()
    fillers = {segment.source for segment in own if segment.plural_form}
    for unit in units:
        if (unit.source == unit.target or unit.target in fillers) and not trusts_copies:
            skipped[UNTRANSLATED] += 1
        else:
            yield unit


_Group = tuple[Sequence[Segment], Sequence[Segment]]


def _by_key(sources: Sequence[Segment], targets: Sequence[Segment]) -> Iterator[_Group]:
    translations: defaultdict[str, deque[Segment]] = defaultdict(deque)  # A file may repeat a key.
    for segment in targets:
        translations[segment.key].append(segment)
    return (([it], [translations[it.key].popleft()]) for it in sources if translations[it.key])


def _by_order(sources: Sequence[Segment], targets: Sequence[Segment]) -> Iterator[_Group]:
    def is_fair(bead: Bead) -> bool:
        return bool(bead.sources and bead.targets) and bead.score > _DOUBTFUL

    beads = align(sentences_of(sources), sentences_of(targets))
    shorter = min(len(sources), len(targets))
    if shorter >= _ENOUGH and sum(bead.score > _SURE for bead in beads) < _SURE_SHARE * shorter:
        return
    for index, bead in enumerate(beads):
        around = beads[max(index - 1, 0) : index + 2]
        if bead.sources and bead.targets and (bead.score > _SURE or all(map(is_fair, around))):
            yield [sources[i] for i in bead.sources], [targets[j] for j in bead.targets]


def _in_step(
    groups: Sequence[_Group], sources: Sequence[Segment], targets: Sequence[Segment]
) -> Iterator[_Group]:
    """Without those whose place in the file says nothing."""
    listed = [{side[at].id for at in in_sorted_lists(side)} for side in (sources, targets)]
    for ours, theirs in groups:
        is_sorted = ours[0].id in listed[0] and theirs[0].id in listed[1]
        if not is_sorted and are_simultaneous(ours, theirs):
            yield ours, theirs


def _joined(segments: Sequence[Segment]) -> Segment:
    """Several segments number their tags alike, so they go without."""
    if len(segments) == 1:
        return segments[0]
    return Segment(" ".join(map(_untagged, segments)))


def _unit(source: Segment, target: Segment) -> Unit:
    """The tags stay only if both sides have the same."""
    if Counter(_kinds(source).values()) != Counter(_kinds(target).values()):
        return Unit(_untagged(source), _untagged(target))
    return Unit(source.source, renumbered(target, source))


def _string(source: Segment, target: Segment) -> Unit:
    """An app's string keeps its source as it is, so that it is found again."""
    text = renumbered(target, source)
    return Unit(source.source, text, msgctxt=source.key, plural_form=source.plural_form)


def renumbered(target: Segment, source: Segment) -> str:
    """Each tag takes the number of a source tag that looks the same.

    Without such a twin a placeholder is written out, and formatting goes.
    """
    twins: defaultdict[tuple[str, str], deque[str]] = defaultdict(deque)
    for tag, own in _kinds(source).items():
        twins[own].append(tag)
    kinds, closers, parts = _kinds(target), [], TAG.split(target.source)
    for index, part in enumerate(parts):
        if (kind := kinds.get(part)) and kind[0] == "x":
            parts[index] = twins[kind].popleft() if twins[kind] else target.looks[part]
        elif kind:
            parts[index] = twins[kind].popleft() if twins[kind] else ""
            closers.append(bool(parts[index]))
        elif index % 2 and closers and part.startswith("</"):
            parts[index] *= closers.pop()
    return "".join(parts)


def _kinds(segment: Segment) -> dict[str, tuple[str, str]]:
    """For each tag, whether it is a pair's or stands alone, and how it looks."""
    return {tag: (tag[1], "".join(look.split())) for tag, look in segment.looks.items()}


def _untagged(segment: Segment) -> str:
    return without_tags(segment.source) if segment.looks else segment.source
