import pytest

from redraft.engine import Context, Engine, Model
from tests.engine.drafters import Scripted
from tests.engine.editing import behaviour, postedit, translate
from tests.toy import toy_pairs

SOURCE, DRAFT = "You can close the red door.", "Die rote Tür darf man ruhig zumachen."


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        (SOURCE, DRAFT),
        ("The book has 3 lines.", "Das Werk umfasst drei Zeilen."),
        ("Open <b>the file</b> for %s.", "Mach für %s <b>die Akte</b> auf!"),
        ("The door is new. The book is old.", "Neu ist die Tür, doch das Buch ist alt."),
        ("The door is new.\nThe book is old.", "Neu ist sie. Die Tür.\nAlt ist das Buch."),
    ],
)
def test_a_draft_is_kept_if_nothing_speaks_against_it(any_engine, text, draft):
    assert translate(any_engine, text, draft=draft) == draft


@pytest.mark.parametrize(
    ("langs", "text", "draft", "expected"),
    [
        ("en de", "We open at 2 p.m. today.", "Wir öffnen heute um 14 Uhr.", None),
        ("en de", "Open <b>now</b> or at 3:30 PM.", "Öffne <b>jetzt</b> oder um 15:30 Uhr.", None),
        ("en fr", "We open at 2:30 pm today.", "Nous ouvrons à 14 h 30.", None),
        ("de en", "Wir öffnen um 17 Uhr.", "We open at 5 p.m.", None),
        ("en de", "It is from the 1990s.", "Es stammt aus den 90ern.", None),
        ("en zh", "We sold 30,000 doors.", "我们卖出了3万扇门。", None),
        ("en de", "We open at 2 today.", "Wir öffnen um 14 Uhr.", "Wir öffnen um 2 Uhr."),
    ],
)
def test_a_number_that_was_converted_is_not_repaired(langs, text, draft, expected):
    assert translate(Engine(Model.empty(*langs.split())), text, draft=draft) == (expected or draft)


def test_a_correction_leaves_a_name_alone(engine):
    postedit(engine, "The door is new.", "Die Pforte ist neu.")
    draft = "Wir öffnen das Red Door Hotel."
    assert translate(engine, "We open the Red Door Hotel now.", draft=draft) == draft


def test_a_list_is_no_command(engine):
    text = "Other herbs are thyme, pepper, and mint."
    draft = "Weitere Kräuter sind Thymian, Pfeffer und Minze."
    assert translate(engine, text, draft=draft, address="formal") == draft


def test_postedits_that_agree_with_it_or_are_about_other_words_leave_it_alone(engine):
    for source, target in toy_pairs(10, seed=1):
        if "close" not in source.lower():
            postedit(engine, source, target)
    postedit(engine, "The picture is new.", "Das Foto ist neu.")
    assert translate(engine, SOURCE, draft=DRAFT) == DRAFT


def test_a_correction_or_a_term_changes_that_word_alone(engine):
    postedit(engine, "The door is new.", "Die Pforte ist neu.")
    assert translate(engine, SOURCE, draft=DRAFT) == DRAFT.replace("Tür", "Pforte")
    engine.add_terms([("door", "Luke")])
    assert translate(engine, SOURCE, draft=DRAFT) == DRAFT.replace("Tür", "Luke")


def test_what_a_translator_changed_in_one_draft_is_changed_in_the_next(engine):
    postedit(
        engine, "The door is new.", "Die Tür ist neu.", draft="Die Pforte ist neu.", shown=False
    )
    assert translate(engine, SOURCE, draft=DRAFT.replace("Tür", "Pforte")) == DRAFT


@pytest.mark.parametrize(
    ("text", "draft", "repaired"),
    [
        ("The <b>door</b> is new.", "Die Tür ist frisch.", "Die <b>Tür</b> ist frisch."),
        ("The <b>door</b> is new.", "Die <b>Tür ist frisch.", "Die <b>Tür</b> ist frisch."),
        ("The door is new.", "Die <i>Tür</i> ist frisch.", "Die Tür ist frisch."),
        ("The door is new.", "Die Tür %s ist frisch.", "Die Tür ist frisch."),
        ("The file %s is new.", "Die Datei ist frisch.", "Die Datei %s ist frisch."),
        ("The file {name} is new.", "Die Datei {Name} ist frisch.", "Die Datei {name} ist frisch."),
        ("The book has 75 lines.", "Das Werk hat 57 Zeilen.", "Das Werk hat 75 Zeilen."),
    ],
)
def test_lost_altered_and_invented_spans_are_repaired(engine, text, draft, repaired):
    assert translate(engine, text, draft=draft) == repaired


def test_a_draft_is_never_learned(engine):
    before = behaviour(engine)
    translate(engine, "The door is new.", draft="Die Luke ist neu.")
    assert behaviour(engine) == before
    assert engine.store.latest() == 0

    postedit(engine, "The door is old.", "Die Pforte ist alt.", draft="Die Luke ist alt.")
    answer = engine.translate(SOURCE, nbest=30)
    assert not any("Luke" in text for text in (answer.text, *answer.alternatives))


@pytest.mark.parametrize("draft", ["", " \n"])
def test_an_empty_draft_is_no_draft(engine, draft):
    assert engine.translate(SOURCE, draft=draft, nbest=3) == engine.translate(SOURCE, nbest=3)


def test_a_draft_far_too_long_is_left_out_with_a_warning(engine):
    answer = engine.translate(SOURCE, draft="Tür " * 1500)
    assert answer.text == translate(engine, SOURCE)
    assert "too long" in answer.warnings[0]


def test_a_prefix_is_completed_from_the_draft(engine):
    assert translate(engine, SOURCE, draft=DRAFT, prefix="Jene rote ") == "Jene" + DRAFT[3:]


def test_the_drafter_is_asked_only_for_what_has_no_draft_and_no_exact_match(model):
    drafter = Scripted(DRAFT)
    engine, context = Engine(model, drafter=drafter), Context("ours")
    engine.learn("Go now.", "Geh.", context, mt="Geh.")
    drafter.asked.clear()

    assert translate(engine, f"Go now. {SOURCE}", context) == f"Geh. {DRAFT}"
    assert translate(engine, "The book is old.", context, draft="Alt ist es.") == "Alt ist es."
    assert [request[:2] for request in drafter.asked] == [(SOURCE, "ours")]


def test_if_the_drafter_fails_the_grammar_answers_and_says_so(engine, model):
    answer = Engine(model, drafter=Scripted(MemoryError("out of memory"))).translate(
        f"{SOURCE} {SOURCE}"
    )
    assert answer.text == translate(engine, f"{SOURCE} {SOURCE}")
    [warning] = answer.warnings
    assert "out of memory" in warning


@pytest.mark.parametrize(
    "junk",
    ["The hotel was lovely and the staff were very friendly.", "Gestern regnete es in ganz Wien."],
)
def test_a_draft_that_is_no_translation_is_made_again_or_replaced(engine, model, junk):
    remade = Engine(model, drafter=Scripted(junk, DRAFT)).translate(SOURCE)
    assert (remade.text, remade.warnings) == (DRAFT, [])
    answer = Engine(model, drafter=Scripted(junk, junk)).translate(SOURCE)
    assert answer.text == translate(engine, SOURCE)
    assert "the grammar answered" in answer.warnings[0]


def test_with_no_bitext_a_correction_replaces_its_word_in_every_later_draft():
    engine = Engine(Model.empty("en", "de"))
    draft = "Die Rechnung ist neu."
    postedit(engine, "The invoice is new.", "Die Faktura ist neu.", draft=draft)
    for source, draft in [
        ("We paid your invoice yesterday.", "Gestern haben wir Ihre Rechnung bezahlt."),
        ("Nobody has sent me an invoice.", "Eine Rechnung hat mir niemand geschickt."),
    ]:
        wanted = draft.replace("Rechnung", "Faktura")
        assert translate(engine, source, draft=draft) == wanted
        postedit(engine, source, wanted, draft=draft)
