"""A segment's runs as the text that the engine and the translator see, and back.

As in `formats/inline.py`, a pair is `<g id="1">...</g>` and any other code `<x id="2"/>`. Codes
that always go together share one tag, and pairs around the whole segment get none.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from redraft.formats.documents.core.runs import MARK, Code, Run, plain_text, shared_pairs

TAG = re.compile(r'(<[gx]_* id="\d+"/?>|</g_*>)')


class Tagged:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.looks: dict[str, str] = {}  # By opening or standalone tag.
        self._pairs: dict[str, tuple[Code, ...]] = {}
        self._alone: dict[str, list[Run]] = {}
        if len(runs) == 1 and isinstance(runs[0].content, str):  # As most segments are.
            self.source, self._outer, self._suffix = runs[0].content, runs[0].pairs, ""
            return
        self._outer = shared_pairs(runs)
        # Text may itself look like our tags: they then take a name that it does not use.
        used = re.findall(r"</?[gx](_*)[ >]", plain_text(runs))
        self._suffix = "_" * (1 + max(map(len, used))) if used else ""
        self.source = "".join(self._spell(runs, len(self._outer)))

    def read(self, translation: str, *, may_omit: bool = False) -> list[Run]:
        """No code is made up, and none is lost unless the translation `may_omit` it."""
        runs: list[Run] = []
        stack = [self._outer]
        missing = dict(self._alone)
        for part in TAG.split(translation):
            if part in self._pairs:
                stack.append(stack[-1] + tuple(p for p in self._pairs[part] if p not in stack[-1]))
            elif part in self._alone:
                runs += _under(stack[-1], missing.pop(part, []))
            elif self._closes(part):
                stack = stack[:-1] or stack
            elif part:
                runs.append(Run(part, stack[-1]))
        # A pair that is more than formatting, such as a bookmark, stays even with no words in it.
        written = {pair for run in runs for pair in run.pairs}
        for pairs in self._pairs.values():
            if lost := tuple(p for p in pairs if not p.is_style and p not in written):
                runs.append(Run(Code((), reads=MARK), self._outer + lost))
        omitted = [] if may_omit else [run for each in missing.values() for run in each]
        return runs + _under(self._outer, omitted)

    def plain_offset(self, offset: int) -> int:
        """Where an offset into `source` lies in the plain text of the runs."""
        plain = 0
        for part in TAG.split(self.source):
            if part in self._alone:
                plain += len(plain_text(self._alone[part])) * (offset > 0)
            elif part not in self._pairs and not self._closes(part):
                plain += max(0, min(offset, len(part)))
            offset -= len(part)
        return plain

    def _closes(self, part: str) -> bool:
        return bool(self._pairs) and part == f"</g{self._suffix}>"

    def _spell(self, runs: Sequence[Run], depth: int) -> Iterator[str]:
        codes: list[Run] = []
        for pair, grouped in groupby(runs, lambda run: run.pairs[depth : depth + 1]):
            group = list(grouped)
            for piece in [group] if pair else ([run] for run in group):
                if not any(run.is_text for run in piece):
                    codes += [Run(run.content, run.pairs[depth:]) for run in piece]
                    continue
                if codes:
                    yield self._standalone(codes)
                    codes = []
                yield from self._pair(piece, depth) if pair else [piece[0].plain]
        if codes:
            yield self._standalone(codes)

    def _pair(self, runs: Sequence[Run], depth: int) -> Iterator[str]:
        pairs = shared_pairs(runs)
        tag = f'<g{self._suffix} id="{len(self.looks) + 1}">'
        self._pairs[tag] = pairs[depth:]
        self.looks[tag] = " ".join(sorted({w for pair in pairs[depth:] for w in pair.look.split()}))
        yield tag
        yield from self._spell(runs, len(pairs))
        yield f"</g{self._suffix}>"

    def _standalone(self, runs: list[Run]) -> str:
        tag = f'<x{self._suffix} id="{len(self.looks) + 1}"/>'
        self._alone[tag] = runs
        self.looks[tag] = "".join(code.look for code, _ in runs if isinstance(code, Code))
        return tag


def _under(pairs: tuple[Code, ...], runs: Sequence[Run]) -> list[Run]:
    return [Run(run.content, pairs + run.pairs) for run in runs]


def without_tags(text: str) -> str:
    """A standalone code may have been all that parted two words, so it leaves a space."""
    return " ".join(TAG.sub(lambda tag: " " * (tag[0][1] == "x"), text).split())
