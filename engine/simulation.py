"""Simulated post-editing (Hardt and Elming 2010): each reference stands in for a post-edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from redraft.engine.learning import derive
from redraft.engine.model import Model
from redraft.engine.parameters import to_vector
from redraft.engine.passage import Passage, Piece
from redraft.engine.progress import Progress, silent, track
from redraft.engine.sentence import Sentence
from redraft.engine.settings import Settings
from redraft.engine.translator import Observer, Translator
from redraft.engine.update import K_BEST, MAX_PIECES
from redraft.memory.segment import Segment
from redraft.memory.workspace import Workspace
from redraft.store.records import Context, PostEdit


@dataclass(frozen=True, slots=True)
class Row:
    """One segment of a stream."""

    source: str
    target: str
    context: Context = field(default_factory=Context)
    draft: str | None = None


class Simulator:
    """Translates and learns as an engine does, in a workspace of its own and with no store."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self.model, self.settings = model, settings
        self.workspace = Workspace(model.vocabulary, model.link_counts)
        self._tuned = to_vector(model.weights)

    def translate(self, row: Row, k: int = K_BEST, observe: Observer | None = None) -> Passage:
        translator = Translator(self.model, self.settings, self._tuned, self.workspace, row.context)
        return translator.translate(row.source, k, draft=row.draft, observe=observe)

    def learn(self, row: Row, shown: Passage) -> Segment:
        sequence = len(self.workspace.by_id)
        source_lang, target_lang = self.model.languages
        texts = row.source, row.target, row.context, shown.text(), row.draft
        postedit = PostEdit(str(sequence), source_lang, target_lang, *texts)
        takes_step = self.settings.online_weights and len(shown.pieces) <= MAX_PIECES
        derived = derive(postedit, self.model, self.workspace, shown if takes_step else None)
        segment = Segment.encode(sequence, postedit, derived, self.workspace.vocabulary)
        self.workspace.add(segment)
        return segment


@dataclass
class Simulation:
    translations: list[str] = field(default_factory=list)
    rules: int = 0  # In all the grammars.
    supported_rules: int = 0  # Those that a post-edit yields.
    new_rules: int = 0  # Those of them that the bitext does not.

    def count_rules(self, sentence: Sentence, _: Piece) -> None:
        rules, new, supported = sentence.grammar.census()
        self.rules += rules
        self.new_rules += new
        self.supported_rules += supported


def simulate(
    model: Model,
    rows: Sequence[Row],
    settings: Settings,
    *,
    learn: bool = True,
    progress: Progress = silent,
) -> Simulation:
    simulator, result = Simulator(model, settings), Simulation()
    for row in track(rows, len(rows), "Online" if learn else "Static", progress):
        passage = simulator.translate(row, K_BEST if learn else 1, result.count_rules)
        result.translations.append(passage.text())
        if learn:
            simulator.learn(row, passage)
    return result
