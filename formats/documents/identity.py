"""Finding the segments of an earlier reading of a file in the present one."""

from collections.abc import Iterable, Sequence

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.core.units import Ids
from redraft.formats.documents.segment import Document, Segment


def segment_ids(segments: Iterable[Segment]) -> list[str]:
    """The segments of a bilingual file have no ids of their own, so their sources name them."""
    ids = Ids()
    return [segment.id or ids.next("", segment.source) for segment in segments]


def cut_as(document: Document, ids: Sequence[str]) -> dict[str, int]:
    """Cut a document as these ids say. Returns the index of each segment that it then has."""
    if isinstance(document, Monolingual):
        document.recut(ids)
    return {id: index for index, id in enumerate(segment_ids(document.segments))}


def find_again(document: Document, earlier: Sequence[Segment]) -> list[int | None]:
    """The index that each of the segments has now, or None if this release reads no such text."""
    ids = segment_ids(earlier)
    if isinstance(document, Monolingual) and not document.is_prose:
        # A plural form may have come to translate another of the source's forms.
        by_key = {segment.key: segment.id for segment in document.segments if segment.key}
        found_as_is = cut_as(document, ids)
        ids = [
            id if id in found_as_is else by_key.get(it.key, id)
            for id, it in zip(ids, earlier, strict=True)
        ]
    indexes = cut_as(document, ids)
    found = [indexes.get(id) for id in ids]
    # A bilingual file that has the same segments in the same places has only had one respelled.
    if len(found) == len(indexes) and all(index in (n, None) for n, index in enumerate(found)):
        return [*range(len(found))]
    return found
