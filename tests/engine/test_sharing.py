"""`acme` and `rival` both read `general`."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from redraft.engine import Context, Engine, Model
from redraft.projects.quote.fuzzy import FuzzyIndex
from redraft.store.shares import Shares
from redraft.store.terms import new_term
from redraft.store.workspaces import delete_workspace
from redraft.text.errors import InputError

GENERAL, ACME, RIVAL = (Context(name) for name in ("general", "acme", "rival"))
TAUGHT = {
    "Close the hatch.": "Schließe die Klappe.",
    "Close the door.": "Schließe die Tür.",
    "Open the door.": "Öffne die Tür.",
    "Open the file.": "Öffne die Datei.",
}


def started(model=None, readers=("acme", "rival")):
    engine = Engine(model or Model.empty("en", "de"))
    for number, pair in enumerate(TAUGHT.items()):
        engine.learn(*pair, Context("general", "secret-plan", "Translator A"), id=str(number))
    for reader in readers:
        Shares(engine.store.database).share("general", reader)
    return engine


@pytest.fixture
def engine():
    return started()


def says(engine, text, context=ACME):
    return engine.translate(text, context).text


def test_a_reader_gets_matches_lessons_and_terms_as_they_come_and_go(engine):
    assert engine.translate("Close the hatch.", ACME).exact_match.startswith("shared:")
    assert says(engine, "Open the hatch.") == "Öffne die Klappe."
    [(match, _)] = engine.matches("Close the hatch now.", ACME, 1)
    assert (match.target, match.context) == (
        "Schließe die Klappe.",
        Context("general", "shared:general"),
    )
    for index in (
        FuzzyIndex.of_system(engine.system("acme")),
        FuzzyIndex.of_store(engine.store, "acme", engine.model),
    ):
        assert index.best("Open the file.") == 100

    engine.add_terms([("valve", "Klemme")], "general")
    assert says(engine, "Open the valve.") == "Öffne die Klemme."
    engine.forget("0", "general")
    assert "Klappe" not in says(engine, "Close the hatch.")


def test_its_own_come_first_even_against_an_exact_match(engine):
    engine.learn("Open the hatch.", "Öffne die Luke.", ACME, id="0", mt="Öffne die Klappe.")
    engine.learn("Open the hatch.", "Öffne die Klappe.", GENERAL)
    assert says(engine, "Open the hatch.") == "Öffne die Luke."
    assert says(engine, "Close the hatch.") == "Schließe die Luke."

    engine.add_terms([("file", "Datei"), ("door", "Pforte")], "general")
    engine.add_terms([("file", "Akte")], "acme")
    engine.replica.put_terms([new_term(("en", "de"), "door", "Pforte", "acme", forbidden=True)])
    assert says(engine, "Open the file.") == "Öffne die Akte."
    assert says(engine, "Open the door.") == "Öffne die Tür."


def observed(engine, context):
    texts = "Open the hatch.", "Close the vault.", "Close the hatch.", "Open the safe."
    return [
        (
            engine.translate(text, context, nbest=3, explain=True),
            engine.translate(text, context, prefix="Öffne die T").text,
            engine.matches(text, context),
            engine.terms_in(text, context.workspace),
        )
        for text in texts
    ]


def test_nothing_of_one_reader_reaches_another_or_the_shared_memory(engine):
    before = [observed(engine, it) for it in (RIVAL, GENERAL)]
    engine.learn("Close the vault.", "Schließe den Tresor.", ACME, mt="Schließe die vault.")
    engine.learn("Close the hatch.", "Mach die Luke zu.", ACME, id="0")
    engine.add_terms([("safe", "Tresorraum")], "acme")
    assert not engine.forget(engine.translate("Open the door.", ACME).exact_match, "acme")
    assert [observed(engine, it) for it in (RIVAL, GENERAL)] == before
    assert engine.store.list_postedits("general")[1] == len(TAUGHT)


def test_what_a_shared_memory_reads_is_not_passed_on_and_no_circle_is_made(engine):
    shares = Shares(engine.store.database)
    shares.share("acme", "branch")
    assert says(engine, "Close the hatch.") == "Schließe die Klappe."
    assert says(engine, "Close the hatch.", Context("branch")) == "Close the hatch."
    with pytest.raises(InputError, match="cannot also be read"):
        shares.share("branch", "general")


def test_unsharing_takes_effect_at_once_in_every_replica(engine):
    other = Engine(engine.model, engine.store)
    assert observed(other, ACME) == observed(engine, ACME)
    Shares(engine.store.database).unshare("general", "acme")
    assert observed(other, ACME) == observed(engine, ACME) == observed(engine, Context("new"))


def test_it_is_held_once_and_not_at_all_when_it_is_deleted(engine):
    [ours], [theirs] = (engine.system(it).workspace.shared for it in ("acme", "rival"))
    assert ours is theirs is engine.system("general").workspace
    held = weakref.ref(ours.unshared())
    del ours, theirs
    delete_workspace(engine.store.database, "general")
    engine.catch_up()
    gc.collect()
    assert held() is None
    assert not engine.system("acme").workspace.unshared().vocabulary.find("Klappe")


def test_readers_translate_while_all_learn(engine):
    def work(n):
        engine.learn(
            f"Print the w{'x' * n}.", f"Drucke die V{'y' * n}.", (GENERAL, ACME, RIVAL)[n % 3]
        )
        return says(engine, "Open the hatch.", (ACME, RIVAL)[n % 2])

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(24))) == {"Öffne die Klappe."}
