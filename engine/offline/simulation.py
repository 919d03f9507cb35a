"""Simulated post-editing (Hardt and Elming 2010): each reference stands in for a post-edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from redraft.engine.learn.update import K_BEST
from redraft.engine.model.folder import Model
from redraft.engine.model.progress import Progress, silent, track
from redraft.engine.online import OnlineSystem
from redraft.engine.settings import Settings
from redraft.engine.translate.draft import Drafter
from redraft.engine.translate.drafting import Drafting, Outcome
from redraft.engine.translate.passage import Passage, Piece
from redraft.engine.translate.translator import Observer
from redraft.memory.lesson import Lesson
from redraft.neural.encoders.loading import NO_ENCODERS, Encoders
from redraft.store.records import Context, PostEdit


@dataclass(frozen=True, slots=True)
class Row:
    """One segment of a stream."""

    source: str
    target: str
    context: Context = field(default_factory=Context)
    draft: str | None = None


class Simulator:
    """Takes the rows of a stream to an online system of its own, which starts with nothing."""

    def __init__(
        self,
        model: Model,
        settings: Settings,
        drafter: Drafter | None = None,
        encoders: Encoders = NO_ENCODERS,
    ) -> None:
        self.system = OnlineSystem(model, settings, drafter, encoders)
        self._sequences = count()

    def translate(self, row: Row, k: int = K_BEST, observe: Observer | None = None) -> Passage:
        translator = self.system.translator(row.context)
        return translator.translate(row.source, k, draft=row.draft, observe=observe)

    def learn(self, row: Row, shown: Passage) -> Lesson:
        sequence = next(self._sequences)
        texts = row.source, row.target, row.context, shown.text(), row.draft
        source_lang, target_lang = self.system.model.languages
        postedit = PostEdit(str(sequence), source_lang, target_lang, *texts)
        return self.system.apply(sequence, postedit, self.system.derive(postedit, shown))


@dataclass
class Simulation:
    translations: list[str] = field(default_factory=list)
    rules: int = 0  # In all the grammars.
    supported_rules: int = 0  # Those that a post-edit yields.
    new_rules: int = 0  # Those of them that the bitext does not.

    def count_rules(self, _: Drafting, outcome: Outcome, __: Piece) -> None:
        rules, new, supported = outcome.sentence.grammar.census()
        self.rules += rules
        self.new_rules += new
        self.supported_rules += supported


def simulate(
    model: Model,
    rows: Sequence[Row],
    settings: Settings,
    *,
    learn: bool = True,
    drafter: Drafter | None = None,
    encoders: Encoders = NO_ENCODERS,
    progress: Progress = silent,
) -> Simulation:
    simulator, result = Simulator(model, settings, drafter, encoders), Simulation()
    for row in track(rows, len(rows), "Online" if learn else "Static", progress):
        passage = simulator.translate(row, K_BEST if learn else 1, result.count_rules)
        result.translations.append(passage.text())
        if learn:
            simulator.learn(row, passage)
    return result
