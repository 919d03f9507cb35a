"""Which segments repeat each other, and what an act on one of them does to the rest."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from redraft.formats.documents.plural_forms import plural_form
from redraft.projects.actor import OpenDocument
from redraft.projects.segments.write import Write
from redraft.store.documents import Located
from redraft.store.segments import StoredSegment, fingerprint

Identity = tuple[int, str, str]


def identity(source: str | int, key: str | None, note: str) -> Identity:
    """Segments of one project and language repeat each other if they agree in this.

    That is their source, or its fingerprint, with their key and their plural form.
    """
    digest = source if isinstance(source, int) else fingerprint(source)
    return digest, key or "", note and plural_form(note)


def identity_of(segment: StoredSegment) -> Identity:
    return identity(segment.source, segment.key, segment.note)


def repeated(opened: OpenDocument) -> list[int]:
    """The positions of a document's segments that have repetitions."""
    twins = opened.actor.documents.twins(opened.document)
    identities = [identity(it.fingerprint, it.key, it.note) for it in twins]
    times = Counter(identities)
    return sorted(
        twin.position
        for twin, each in zip(twins, identities, strict=True)
        if twin.document == opened.document.id and times[each] > 1
    )


def followers(leaders: Sequence[Write], spared: Container[str] = ()) -> list[Write]:
    """The writes that do to the repetitions what `leaders` do to their own segments.

    All leaders must have the same document and action. `spared` holds the post-edit ids of
    segments that are to be left alone.
    """
    leaders = [it for it in leaders if not it.segment.exception]
    if not leaders or leaders[0].action not in ("confirm", "approve", "reject"):
        return []
    first = leaders[0]
    actor, document = first.opened.actor, first.opened.document
    sources = (it.segment.source for it in leaders)
    groups: defaultdict[Identity, list[Located]] = defaultdict(list)
    for it in actor.documents.with_sources(document, sources, in_any_project=first.reopens):
        groups[identity_of(it.segment)].append(it)
    own, writes = {it.segment.postedit for it in leaders}, []
    for leader in leaders:
        for place, other in groups.pop(identity_of(leader.segment), ()):
            is_other = other.postedit not in own and other.postedit not in spared
            if is_other and _follows(other, leader, in_project=place.project == document.project):
                writes.append(_following(OpenDocument(place, actor), other, leader))
    return writes


def _follows(other: StoredSegment, leader: Write, *, in_project: bool) -> bool:
    """Whether the leader's act applies to `other` too, which may be in another project."""
    if other.exception or other.source != leader.segment.source:
        return False
    is_same = other.work.target == leader.work.target
    if not in_project:
        # A wording that is sent back is taken back in other projects too, where it was confirmed
        # just as it was suggested. Their post-edits would otherwise go on suggesting it.
        return is_same and other.state == "confirmed" and other.work.mt == other.work.target
    if leader.action == "reject":
        return is_same and other.done
    if leader.action == "approve":
        return not (is_same and other.state == "approved")
    if other.state == "unread":
        return True
    # A confirmation does not replace a text that is approved, or final in its file.
    return other.state not in ("approved", "imported") and not (is_same and other.done)


def _following(opened: OpenDocument, segment: StoredSegment, leader: Write) -> Write:
    target = leader.work.target
    # Later edits are counted from this text, unless someone has worked there already.
    mt = segment.work.mt if segment.work.keystrokes else target
    work = replace(segment.work, target=target, mt=mt)
    return Write(
        opened, segment, leader.action, work, "repetition", leader.comment, leader.segment.postedit
    )
