"""The pairs of segments in a document and its translation. In doubt, a pair is left out."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from redraft.formats.documents.aligning.beads import Bead, align
from redraft.formats.documents.aligning.evidence import sentences_of
from redraft.formats.documents.core.tagging import TAG, without_tags
from redraft.formats.documents.opening import format_of
from redraft.formats.documents.segment import Segment
from redraft.formats.file import File
from redraft.formats.unit import Unit

UNALIGNED = "no sure counterpart"
UNTRANSLATED = "same in both documents"

_DOUBTFUL = -4.0  # The score of a bead that is left out even between good neighbours.
_SURE = 2.0  # The score that a bead needs next to a gap, or next to a doubtful bead.
_SURE_SHARE = 0.4  # Of unrelated documents up to 0.3 of the beads are sure, of translations 0.8.
_ENOUGH = 20  # Sentences, for that share to tell.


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
    groups = list((_by_key if is_keyed else _by_order)(sources, targets))
    if not groups:
        raise target.error(f"does not seem to be a translation of {source.name}")
    skipped[UNALIGNED] += len(sources) - sum(len(group) for group, _ in groups)
    for group in groups:
        unit = _unit(*map(_joined, group))
        if unit.source == unit.target:
            skipped[UNTRANSLATED] += 1
        else:
            yield unit


_Group = tuple[Sequence[Segment], Sequence[Segment]]


def _by_key(sources: Sequence[Segment], targets: Sequence[Segment]) -> Iterator[_Group]:
    translations = {segment.key: segment for segment in targets}
    return (([s], [translations[s.key]]) for s in sources if s.key in translations)


def _by_order(sources: Sequence[Segment], targets: Sequence[Segment]) -> Iterator[_Group]:
    def is_fair(bead: Bead) -> bool:
        return bool(bead.sources and bead.targets) and bead.score > _DOUBTFUL

    beads = align(sentences_of(sources), sentences_of(targets))
    shorter = min(len(sources), len(targets))
    if shorter >= _ENOUGH and sum(bead.score > _SURE for bead in beads) < _SURE_SHARE * shorter:
        return
    for index, bead in enumerate(beads):
        around = beads[max(index - 1, 0) : index + 2]
        if bead.score > _SURE or all(map(is_fair, around)):
            yield [sources[i] for i in bead.sources], [targets[j] for j in bead.targets]


def _joined(segments: Sequence[Segment]) -> Segment:
    """Several segments number their tags alike, so they go without."""
    if len(segments) == 1:
        return segments[0]
    return Segment(" ".join(map(_untagged, segments)))


def _unit(source: Segment, target: Segment) -> Unit:
    """Each tag of the target takes the number of a source tag that looks the same, or all go."""
    twins: defaultdict[tuple[str, str], deque[str]] = defaultdict(deque)
    for tag, look in source.looks.items():
        twins[tag[1], look].append(tag)
    kinds = Counter((tag[1], look) for tag, look in target.looks.items())
    if kinds != {kind: len(tags) for kind, tags in twins.items()}:
        return Unit(_untagged(source), _untagged(target))
    renamed = {tag: twins[tag[1], look].popleft() for tag, look in target.looks.items()}
    return Unit(source.source, TAG.sub(lambda tag: renamed.get(tag[0], tag[0]), target.source))


def _untagged(segment: Segment) -> str:
    return without_tags(segment.source) if segment.looks else segment.source
