"""Native code runs without the GIL, so it must never read what a post-edit is changing."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from redraft.engine import Context, Engine
from redraft.native._native import decode
from tests.engine.wishes.test_with_t5 import new_engine
from tests.toy import toy_pairs

ROUNDS = 40


def test_learning_and_translating_at_once(model):
    engine = Engine(model)

    def teach(seed):
        rng, context = random.Random(seed), Context(document=str(seed))
        for number, (source, target) in enumerate(toy_pairs(ROUNDS, seed)):
            new = "x" * number  # A new word grows the vocabulary and each table.
            id = str(rng.randrange(25))
            engine.learn(f"{new}a {source}", f"{new}b {target}", context, id=id, mt=source)
            if number % 5 == 0:
                engine.forget(str(rng.randrange(25)))
                engine.add_terms([(f"{new}a", f"{new}c")])

    def translate(seed):
        for number, (source, target) in enumerate(toy_pairs(ROUNDS, seed)):
            text, context = f"{'x' * number}a {source}", Context(document=str(seed))
            options = [{"explain": True}, {"draft": target}, {"prefix": target[:6]}][number % 3]
            assert engine.translate(text, context, nbest=3, **options).text
            engine.matches(text, context)

    with ThreadPoolExecutor(5) as pool:
        jobs = [pool.submit(teach, seed) for seed in (1, 2)]
        jobs += [pool.submit(translate, seed) for seed in (1, 2, 3)]
    for job in jobs:
        job.result()

    calm = Engine(model, engine.store)
    for source, _ in toy_pairs(20, seed=1):
        assert engine.translate(source, nbest=3) == calm.translate(source, nbest=3)


def test_a_postedit_neither_waits_for_a_search_nor_changes_it(model, monkeypatch):
    engine, ((source, target), *earlier) = Engine(model), toy_pairs(5, seed=1)
    for pair in earlier:
        engine.learn(*pair)
    before = engine.translate(source, nbest=5)

    def interrupted(*arguments, **options):
        pool.submit(engine.learn, source, f"Neu: {target}").result(timeout=20)
        return decode(*arguments, **options)

    with ThreadPoolExecutor(1) as pool, monkeypatch.context() as patch:
        patch.setattr("redraft.engine.translate.search.decode", interrupted)
        during = engine.translate(source, nbest=5)
    # The score is worked out after the search, from all that is known by then.
    assert replace(during, expected_edit_rate=before.expected_edit_rate) == before
    assert engine.translate(source).text == f"Neu: {target}"


def test_two_files_and_a_translator_share_a_neural_model():
    engine, texts = new_engine(), [f"Open the door {n} times." for n in range(2, 6)]
    engine.learn("Close the door.", "Schließen Sie die Pforte.", mt="Schließen Sie die Tür.")

    def as_file(name):
        each = partial(engine.translate, context=Context(translator=name))
        with engine.side_by_side(each, texts) as results:
            return [it.text for it in results]

    with ThreadPoolExecutor(4) as pool:
        files = [pool.submit(as_file, name) for name in "ab"]
        alone = [it.text for it in pool.map(engine.translate, texts)]
    assert [file.result() for file in files] == [alone, alone]
