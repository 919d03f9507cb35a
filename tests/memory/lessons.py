"""Workspaces filled by hand, with no aligner and no store."""

from redraft.alignment.lexicon import LinkCounter
from redraft.memory.lesson import Derived, Lesson
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.store.records import Context, PostEdit


def new_workspace():
    return Workspace(Vocabulary(), LinkCounter().build())


def add(workspace, source, target, *, sequence=None, links=None, scopes=(), id="", **derived):
    """Links the words one to one unless told otherwise. The sequence number ends the id."""
    sequence = max(workspace.by_sequence, default=0) + 1 if sequence is None else sequence
    words = source.split(), target.split()
    links = [(i, i) for i in range(min(map(len, words)))] if links is None else links
    postedit = PostEdit(f"{id}{sequence}", "en", "de", source, target, Context(**dict(scopes)))
    data = Derived(source=words[0], target=words[1], links=Derived.flatten(links), **derived)
    workspace.add(lesson := Lesson.encode(sequence, postedit, data, workspace.vocabulary))
    return lesson
