import pytest

from redraft.engine import Context, Engine, Model
from redraft.projects.revision.breaches import offer
from redraft.projects.revision.former import guess_former
from redraft.projects.revision.terms import rewritten
from redraft.store.terms import new_term

KNOWN = [
    ("Check the valve.", "Prüfe das Ventil."),
    ("The valve is new.", "Das Ventil ist neu."),
    ("Check the pump.", "Prüfe die Pumpe."),
    ("The pump is old.", "Die Pumpe ist alt."),
]


@pytest.fixture
def engine():
    engine = Engine(Model.empty("en", "de"))
    for pair in KNOWN:
        engine.learn(*pair)
    return engine


def term(engine, *texts, **options):
    engine.replica.put_terms([new := new_term(engine.model.languages, *texts, **options)])
    return new


@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        ("Check the <b>pump</b>.", "Prüfe die <b>Pumpe</b>.", "Prüfe das <b>Ventil</b>."),
        ("Check 2 pumps.", "Prüfe 2 Pumpen.", "Prüfe 2 Ventile."),
        ("Check the water pump.", "Prüfe die Wasserpumpe.", "Prüfe das Wasserventil."),
        ("Check the USB pump.", "Prüfe die USB-Pumpe.", "Prüfe das USB-Ventil."),
        ("Check the pump room.", "Prüfe den Pumpenraum.", "Prüfe den Ventilraum."),
        ("Pumps that work.", "Pumpen, die gut pumpen.", "Ventile, die gut pumpen."),
    ],
)
def test_only_the_term_and_its_agreeing_words_change(engine, source, before, after):
    new = term(engine, "pump", "Ventil")
    assert rewritten(engine, source, before, Context(), new, ["Pumpe"]) == after


def test_the_former_translation_is_found_by_alignment(engine):
    new = term(engine, "pump", "Ventil")
    assert guess_former(engine, new, KNOWN[2:]) == "Pumpe"
    assert rewritten(engine, *KNOWN[2], Context(), new) == "Prüfe das Ventil."


def test_a_forbidden_word_needs_a_preferred_one_to_give_way_to(engine):
    banned = term(engine, "pump", "Pumpe", forbidden=True)
    assert rewritten(engine, *KNOWN[2], Context(), banned) is None
    term(engine, "pump", "Ventil")
    assert rewritten(engine, *KNOWN[2], Context(), banned) == "Prüfe das Ventil."


def test_chinese_is_not_inflected():
    engine = Engine(Model.empty("en", "zh"))
    new = term(engine, "file", "档案")
    assert (
        rewritten(engine, "Open the file.", "打开文件。", Context(), new, ["文件"]) == "打开档案。"
    )


def test_an_offer_is_doubtful_if_it_has_to_guess_which_word_to_replace(office):
    _, document = office.project(a_txt="\n".join(source for source, _ in KNOWN))
    for position, (_, target) in enumerate(KNOWN):
        office.ann.do(document, position, "confirm", target)
    opened = office.ann.actor.document(document)
    new = term(opened.engine, "pump", "Düse", workspace="ours")
    offers = [offer(opened, 2, new, former) for former in (["Pumpe"], [])]
    assert [(it.after, it.doubtful) for it in offers] == [
        ("Prüfe die Düse.", False),
        ("Prüfe die Düse.", True),
    ]
