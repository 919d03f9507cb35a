"""Crediting each person with their own time, edits and ratings, which no one else's act changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from rapidfuzz.distance import Levenshtein

from redraft.projects.actor import Actor
from redraft.projects.segments.write import Write
from redraft.store.effort import Share, Shares
from redraft.store.history import Entry
from redraft.store.records import PostEdit
from redraft.text.tokens.tokenizer import Kind, tokenize

People = dict[str, Share]  # The shares of one segment, by person.


def credit(
    actor: Actor,
    writes: Sequence[Write],
    old: Mapping[str, PostEdit],
    histories: Mapping[int, Sequence[Entry]],
) -> None:
    """Adds one document's writes to the shares of the people who did the work.

    `old` has the post-edits from before the writes, and `histories` the histories after them.
    """
    shares = Shares(actor.database, actor.workspace)
    before, changed = shares.of([it.segment.postedit for it in writes]), []
    for write in writes:
        id = write.segment.postedit
        people = with_postedit(before[id], old[id]) if id in old else dict(before[id])
        if not write.cause:
            _add_act(people, write, histories.get(write.segment.position, ()))
        changed += [
            it for it in people.values() if it != before[id].get(it.person, _empty_share(write))
        ]
    shares.put(changed)


def keep_credit(actor: Actor, postedit: PostEdit) -> None:
    """Call before changing a post-edit, which may be the only record of its translator's work."""
    shares = Shares(actor.database, actor.workspace)
    shares.put(list(with_postedit(shares.of([postedit.id])[postedit.id], postedit).values()))


def drop_credit(actor: Actor, ids: Sequence[str]) -> None:
    """Work that is forgotten no longer counts. Its time is kept, in case it is confirmed again."""
    shares = Shares(actor.database, actor.workspace)
    shares.put([_uncredited(it) for people in shares.of(ids).values() for it in people.values()])


def with_postedit(people: People, postedit: PostEdit) -> People:
    """The shares of a segment, filled in from its post-edit if none is finished yet.

    A post-edit that another tool has sent has no shares: it is the only record of who did what.
    """
    is_measured = postedit.mt is not None or postedit.seconds is not None
    if not is_measured or any(it.finished for it in people.values()):
        return dict(people)
    context, lang, people = postedit.context, postedit.target_lang, dict(people)
    wording = postedit.overruled or postedit.target  # The translator's own.
    words = _words(postedit.source, postedit.source_lang)

    def share(person: str, seconds: float = 0) -> Share:
        found = people.get(person) or Share(postedit.id, person, context.document, seconds)
        return replace(found, words=words, finished=postedit.created)

    edits, length = count_edits(postedit.mt, wording, lang)
    own = share(context.translator, postedit.seconds or 0)
    people[own.person] = replace(own, edits=edits, length=length, rating=postedit.rating)
    if (reviewer := postedit.reviewer) is not None:
        edits, length = count_edits(wording, postedit.target, lang)
        people[reviewer] = replace(share(reviewer), review_edits=edits, review_length=length)
    return people


def _add_act(people: People, write: Write, history: Sequence[Entry]) -> None:
    """Adds the actor's time, and their edits if the act finishes the segment.

    `history` ends with this act, and is empty if the act changes neither text nor state.
    """
    person = write.opened.actor.name
    people[person] = write.spent_by(people.get(person) or _empty_share(write))
    if write.action == "unconfirm":
        people[person] = _uncredited(people[person])
    if not (write.teaches and history):
        return
    found, author = history[-1].before, write.segment.author  # The text as this act found it.
    if write.action == "confirm" or found is None:
        _add_translation(people, person, write, history)
    elif not write.segment.done and all(it.edits is None for it in people.values()):
        # An approval finishes the draft that it finds, which is its author's work.
        drafted = replace(write, work=replace(write.work, target=found))
        _add_translation(people, author, drafted, ())
    if write.action == "approve":
        share, target = _finished(people[person], write), write.work.target or ""
        edits, length = count_edits(found or target, target, write.opened.document.target_lang)
        edits += share.review_edits or 0
        people[person] = replace(share, review_edits=edits, review_length=length)


def _add_translation(people: People, person: str, write: Write, history: Sequence[Entry]) -> None:
    share = _finished(people.get(person) or replace(_empty_share(write), person=person), write)
    target, lang = write.work.target or "", write.opened.document.target_lang
    editors = {it.person for it in history if it.before != it.after and not it.cause}
    editors |= {it.person for it in people.values() if it.edits is not None}
    if editors - {person} and history:
        # Count from the text that they found: from the suggestion, a colleague's edits would count.
        edits, length = count_edits(history[-1].before or write.work.mt, target, lang)
        edits += share.edits or 0
    else:
        edits, length = count_edits(write.work.mt, target, lang)
    people[person] = replace(share, edits=edits, length=length)


def _finished(share: Share, write: Write) -> Share:
    words = _words(write.segment.source, write.opened.document.source_lang)
    return replace(share, words=words, finished=datetime.now(UTC))


def _uncredited(share: Share) -> Share:
    return Share(
        share.postedit, share.person, share.document, share.seconds, share.keystrokes, share.rating
    )


def _empty_share(write: Write) -> Share:
    return Share(write.segment.postedit, write.opened.actor.name, write.opened.document.id)


def _words(source: str, lang: str) -> int:
    return sum(token.kind in (Kind.WORD, Kind.NUMBER) for token in tokenize(source, lang))


def count_edits(before: str | None, after: str, lang: str) -> tuple[int, int]:
    """The edits from one text to the other, and the tokens of the second. Zeros without a first."""
    if before is None:
        return 0, 0
    old, new = (
        [it.surface for it in tokenize(text, lang) if it.surface] for text in (before, after)
    )
    return Levenshtein.distance(old, new), len(new)
