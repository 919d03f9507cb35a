import pytest

from redraft.engine import Context, Engine
from redraft.engine.aligner import Aligner
from redraft.engine.corrections.check import Check
from redraft.engine.wishes.judge import Judges
from redraft.neural.serving.output import Output
from redraft.text.preparing.source import Source
from tests.engine.drafters import Scripted
from tests.engine.editing import translate

TEXT, DRAFT = "We must not close the red door.", "Wir müssen die rote Tür nicht schließen."


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        ("Wir müssen die rote Tür nicht zumachen.", ""),
        ("Wir müssen die rote Tür schließen.", "changes a negation"),
        ("Wir müssen die rote door nicht schließen.", "copies a source word"),
        ("Wir müssen die Tür nicht schließen.", "drops a word"),
        ("Wir müssen die rote Tür nicht schließen. Tür", "repeats a word"),
        ("Wir müssen die die rote Tür nicht schließen.", "repeats a word"),
    ],
)
def test_a_change_is_held_against_the_draft(engine, model, changed, fault):
    source = Source(TEXT, "en")
    aligner = Aligner(source, model, engine.system("default").workspace, None, "default")
    check = Check(aligner, "de", Judges(source, None, None, has_bitext=False))
    assert check.fault(DRAFT, changed) == fault


class Steered(Scripted):
    def drafts(self, *request):
        guided, unguided = super().drafts(*request)
        yield from (Output(guided.text, steered=frozenset(["Tür"])), unguided)


def test_a_guided_draft_that_has_lost_a_negation_gives_way_to_the_unguided_one(model):
    engine = Engine(model, drafter=Steered("Wir müssen die rote Tür schließen.", DRAFT))
    assert translate(engine, TEXT) == DRAFT


def test_only_an_alternative_that_passes_the_check_is_offered_beside_a_draft(engine):
    translator = engine.system("default").translator(Context())
    [piece] = translator.translate(TEXT, 1, draft=DRAFT).pieces
    assert piece.admits("Wir müssen die rote Tür nicht zumachen.")
    assert not piece.admits("Wir müssen die rote Tür nicht schließen. Wir die Tür")
