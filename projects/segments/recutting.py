"""Splitting a segment, and joining one with the next. What was translated becomes a draft."""

from collections.abc import Sequence
from dataclasses import asdict

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.segment import Segment
from redraft.language.facts import language
from redraft.projects.actor import OpenDocument
from redraft.projects.errors import ConflictError
from redraft.projects.segments.history import history_of, inherited
from redraft.projects.segments.tags import carried, halves
from redraft.store.effort import Share, Shares
from redraft.store.records import SEGMENT_LIMIT
from redraft.store.recutting import Recutting
from redraft.store.segments import StoredSegment, Work, to_row
from redraft.store.synced import Synced
from redraft.text.errors import InputError
from redraft.text.tokens.tokenizer import tokenize

_CHANGED = "the document has changed meanwhile: reload it"


def split(opened: OpenDocument, position: int, offset: int) -> list[StoredSegment]:
    """`offset` is where in the source the second half starts. Returns the halves."""
    old = opened.segment(position)
    offset = _between_tokens(old.source, offset, opened.document.source_lang)
    new = _file(opened).split(old.place, offset)
    texts = halves(old.work.target or "", old, offset)
    drafts = [carried([(old, text)], half)[0] for text, half in zip(texts, new, strict=True)]
    return _replace(opened, [old], new, drafts)


def join(opened: OpenDocument, position: int, next: int) -> list[StoredSegment]:
    """`next` is the position of the segment that the person sees after this one."""
    first = opened.segment(position)
    second = opened.actor.documents.following(opened.document, position)
    if second is None or second.position != next:
        raise ConflictError(_CHANGED)
    old, new = [first, second], _file(opened).join(first.place, second.place)
    if len(new.source) > SEGMENT_LIMIT:
        raise InputError(f"together they have over {SEGMENT_LIMIT:,} characters")
    texts = []
    if any(it.work.target for it in old):
        # Without its suggestion, an untouched sentence would be missing from the draft.
        texts = carried([(it, it.work.target or _suggestion(opened, it)) for it in old], new)
    space = "" if not language(opened.document.target_lang).spaces else " "
    return _replace(opened, old, [new], [space.join(filter(None, texts))])


def _between_tokens(source: str, offset: int, lang: str) -> int:
    """An offset within a word or a placeholder moves to its start, or past the very first."""
    for token in tokenize(source, lang):
        if token.start < offset < token.end:
            return token.start or token.end
    return offset


def _file(opened: OpenDocument) -> Monolingual:
    if Synced(opened.actor.database).has(opened.document):
        raise InputError("this file follows a repository, so its segments cannot be changed")
    file = opened.file()
    if not isinstance(file, Monolingual):
        raise InputError(f"a {file.name} file has its own segments, which cannot be changed")
    return file


def _suggestion(opened: OpenDocument, segment: StoredSegment) -> str:
    return opened.engine.translate(segment.source, opened.context(segment), ask_llm=False).text


def _replace(
    opened: OpenDocument, old: Sequence[StoredSegment], new: Sequence[Segment], drafts: list[str]
) -> list[StoredSegment]:
    """The first of the new segments gets the effort and the history of the old ones."""
    actor, document, gone = opened.actor, opened.document, [it.position for it in old]
    recutting, history = Recutting(actor.database, document), history_of(opened)
    with actor.database.write():
        present = {it.position: it for it in opened.at(gone)}
        if any(_cut_from(it) != _cut_from(present.get(it.position)) for it in old):
            raise ConflictError(_CHANGED)
        positions, rank = recutting.take_positions(len(new)), recutting.make_room(gone, len(new))
        rows = [
            to_row(document.id, positions[n], rank + n, unit) | asdict(Work(drafts[n] or None))
            for n, unit in enumerate(new)
        ]
        for row in rows:
            row |= _marks(old) if row["target"] else _marks(())
        for name in ("seconds", "keystrokes"):
            rows[0][name] = sum(getattr(it.work, name) for it in present.values())
        recutting.insert(rows)
        _move_shares(opened, [it.postedit for it in old], rows[0]["postedit"])
        history.change({}, {positions[0]: inherited(*history.entries(gone).values())})
        recutting.finish(gone)
        recutting.relink(positions)
        # No segment could correct these post-edits any more.
        actor.store.delete_all("postedit", actor.workspace, [it.postedit for it in old])
        made = {it.position: it for it in opened.at(positions)}
    actor.engines.catch_up(actor.workspace)
    return [made[position] for position in positions]


def _cut_from(segment: StoredSegment | None) -> object:
    return segment and (segment.work.target, segment.place)


def _marks(old: Sequence[StoredSegment]) -> dict[str, object]:
    """A text that was sent back, or that translates an older source, is still so when it is cut."""
    is_outdated = any(it.is_outdated for it in old)
    return {
        "rejected": any(it.state == "rejected" for it in old),
        "cause": "version" if is_outdated else "",
        "former_source": " ".join(it.former_source or it.source for it in old)
        if is_outdated
        else None,
    }


def _move_shares(opened: OpenDocument, old: Sequence[str], new: str) -> None:
    shares = Shares(opened.actor.database, opened.actor.workspace)
    sums: dict[str, Share] = {}
    for share in (it for people in shares.of(old).values() for it in people.values()):
        own = sums.get(share.person) or Share(new, share.person, opened.document.id)
        spent = own.seconds + share.seconds, own.keystrokes + share.keystrokes
        sums[share.person] = Share(new, own.person, own.document, *spent)
    shares.delete(old)
    shares.put(list(sums.values()))
