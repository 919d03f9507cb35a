"""Which entries an update takes from the source, and which it removes from the translation."""

from collections.abc import Callable, Collection

from redraft.formats.documents.updating.outline import Node, Outline


class Needs:
    """The entries that a translated file must have, given the strings that have a translation.

    A list needs all its items once it has one. What is no text goes with the strings beside it.
    """

    def __init__(
        self, full: Outline, strings: Collection[str], translated: Collection[str]
    ) -> None:
        self._full, self._strings, self._translated = full, strings, translated
        self._with_text, self._filled = full.groups(strings), full.groups(translated)

    def changes(
        self, present: Collection[str], edited: Collection[str], is_due: Callable[[Node], bool]
    ) -> tuple[set[str], set[str]]:
        """The entries to put, of those that are `edited` or otherwise due, and those to drop."""
        put, drop, shaken = set(), set(), self._full.groups(edited)
        for leaf in self._full.root.leaves():
            whole = self._whole(leaf)
            is_kept_copy = leaf.name in present and not (whole or leaf.name in self._strings)
            if is_kept_copy or self._is_needed(leaf, whole):
                if leaf.name in edited or is_due(leaf):
                    put.add(leaf.name)
            elif leaf.name in present and (leaf.name in edited or (whole and whole.name in shaken)):
                drop.add(leaf.name)
        return put, drop

    def _is_needed(self, leaf: Node, whole: Node | None) -> bool:
        if whole:
            return whole.name in self._filled
        if leaf.name in self._strings:
            return leaf.name in self._translated
        around = (it.name for it in leaf.ancestors() if it.name in self._with_text)
        return next(around, "") in self._filled

    def _whole(self, leaf: Node) -> Node | None:
        """The outermost group with text around it that is written whole or not at all."""
        wholes = [it for it in leaf.ancestors() if it.is_whole and it.name in self._with_text]
        return wholes[-1] if wholes else None
