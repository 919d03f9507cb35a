"""`expected_edit_rate`: where it starts, how post-edits calibrate it, and that it forgets them."""

from contextlib import closing

import pytest
from msgspec import json

from redraft.engine import Context, Engine, Model
from redraft.engine.learn.outcome import compare
from redraft.memory.lesson import Outcome
from redraft.store.store import Store
from redraft.store.terms import new_term
from tests.engine.drafters import Scripted
from tests.neural.pretrained import encoders

THINGS = {"door": "Tür", "file": "Datei", "box": "Kiste", "list": "Liste", "map": "Karte"}
VERBS = {"Open": "Öffnen", "Close": "Schließen", "Check": "Prüfen"}
PAIRS = [
    (f"{verb} the {noun} now.", f"{ours} Sie jetzt die {thing}.")
    for verb, ours in VERBS.items()
    for noun, thing in THINGS.items()
]
SOURCE, DRAFT = "Paint the wall now.", "Streichen Sie jetzt die Wand."


def empty(store=None, **parts):
    return Engine(Model.empty("en", "de"), store, **parts)


def teach(engine, edit, pairs=PAIRS):
    for source, draft in pairs:
        shown = engine.translate(source, draft=draft).text
        engine.learn(source, edit(source, shown), id=source, mt=shown, draft=draft)


def rewritten(source, shown):
    return f"Bitte {source.split()[2]} gleich {source.split()[0].lower()}!"


def rate(engine, context=Context()):  # noqa: B008
    return engine.translate(SOURCE, context, draft=DRAFT).expected_edit_rate


def outcomes(engine):
    with engine.system("default").workspace.reading() as workspace:
        return workspace.outcomes.recent().outcomes


def test_it_follows_how_much_the_team_edits_and_no_other_workspace():
    light, heavy = empty(), empty()
    start = rate(light)
    teach(light, lambda source, shown: shown)
    teach(heavy, rewritten)
    assert 0 < rate(light) < 0.15 < start < 0.6 < rate(heavy) <= 1
    assert rate(heavy, Context("other")) == start


def test_forgetting_and_restarting_are_exact():
    with closing(Store()) as store:
        engine = empty(store)
        teach(engine, rewritten, PAIRS[:5])
        before = rate(engine)
        teach(engine, lambda source, shown: shown, PAIRS[5:])
        assert rate(empty(store)) == rate(engine) != before
        for source, _ in PAIRS[5:]:
            engine.forget(source)
        assert rate(engine) == before


def test_a_confirmed_text_needs_no_edits_and_an_untranslated_one_many():
    engine = empty()
    teach(engine, lambda source, shown: shown)
    assert engine.translate(PAIRS[0][0]).expected_edit_rate == 0
    assert engine.translate("").expected_edit_rate == 0
    assert engine.translate("Weather changes quickly here.").expected_edit_rate > 0.6
    assert engine.translate(SOURCE, draft=SOURCE).expected_edit_rate > 0.6
    assert engine.translate(SOURCE, prefix="Str").expected_edit_rate is None


def test_a_text_gets_the_mean_of_its_sentences():
    engine = empty()
    engine.learn(*PAIRS[0])
    both = engine.translate(f"{PAIRS[0][0]} {SOURCE}", draft=f"{PAIRS[0][1]} {DRAFT}")
    assert both.expected_edit_rate == pytest.approx(rate(engine) / 2, abs=0.03)


def test_a_word_that_translators_keep_changing_is_doubtful():
    engine = empty()
    for n, (source, draft) in enumerate(PAIRS):
        target = draft.replace("jetzt", f"sofort{'abcdefghijklmno'[n]}")
        engine.learn(source, target, mt=draft, draft=draft)
    first = "Damit es gut aussieht: "
    made = engine.translate(SOURCE, draft=first + DRAFT, explain=True)
    assert "jetzt" in [made.text[slice(*span)] for span in made.doubtful]


def test_only_a_shown_translation_calibrates_and_saving_again_keeps_what_was_expected():
    engine, expected = empty(), rate(empty())
    engine.learn("Hello.", "Hallo.")
    engine.learn("Hello.", "Hallo.", mt="Hallo.")  # An exact match.
    assert outcomes(engine) == []
    engine = empty()
    for target, real in (DRAFT, 0), ("Streichen Sie nun die Mauer.", 2 / 6):
        engine.learn(SOURCE, target, id="1", mt=DRAFT, draft=DRAFT)
        assert [(it.expected, it.rate) for it in outcomes(engine)] == [(expected, real)]


@pytest.mark.parametrize("is_served", [True, False])
def test_a_post_edit_keeps_whether_the_engine_had_corrected_its_draft(is_served):
    engine = empty()
    engine.replica.put_terms([new_term(engine.model.languages, "door", "Luke")])
    for source, draft in PAIRS[:2]:
        shown = draft.replace("Tür", "Luke")
        assert not is_served or engine.translate(source, draft=draft).text == shown
        engine.learn(source, shown, mt=shown, draft=draft)
    assert [it.was_corrected for it in outcomes(engine)] == [True, False]


def test_an_outcome_that_was_stored_without_that_still_opens():
    assert not json.decode(b'[0.2, false, "", "", 0.1, "", "", ""]', type=Outcome).was_corrected


def test_an_insertion_counts_against_the_word_after_it():
    assert compare("Die Tür ist zu", "Die rote Tür ist auf", "de") == (bytes([0, 1, 0, 1]), 0.4)


def test_a_model_that_cannot_score_costs_no_translation():
    class Broken(Scripted):
        def token_scores(self, *request):
            raise RuntimeError

    made = empty(drafter=Broken(DRAFT), encoders=encoders()).translate(SOURCE)
    assert made.text == DRAFT
    assert 0 < made.expected_edit_rate < 1


def test_an_unrelated_draft_is_expected_to_need_more_than_a_sound_one():
    engine = empty(encoders=encoders())
    unrelated = engine.translate(SOURCE, draft="Morgen regnet es in ganz Bayern.")
    assert unrelated.expected_edit_rate > rate(engine) + 0.1
