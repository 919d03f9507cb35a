import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from redraft.engine import InputError, Store
from redraft.engine.pairs.loading import Loader
from redraft.engine.pairs.plan import Drafters, Plan
from redraft.engine.pairs.pool import Pool
from redraft.neural.serving.baseline import fetch

pytestmark = pytest.mark.slow

MIB, T5 = 1 << 20, "google-t5/t5-small"
EN_DE, DE_EN, EN_FR = map(Drafters("none").for_pair, [("en", "de"), ("de", "en"), ("en", "fr")])


def test_the_least_recently_used_leaves_and_comes_back_with_all_that_it_learned():
    pool = Pool(Store(), Loader(), 25 * MIB)
    pool.engine(EN_DE)
    pool.engine(EN_FR).learn("The hatch.", "La trappe.")
    left = weakref.ref(pool.engine(EN_FR))
    pool.engine(EN_DE)
    pool.engine(DE_EN)
    assert list(pool.loaded()) == [("en", "de"), ("de", "en")]
    assert left() is None
    assert pool.engine(EN_FR).translate("The hatch.").text == "La trappe."


def test_a_pair_is_loaded_once_and_holds_up_no_other():
    begun, go_on, loads = threading.Event(), threading.Event(), []

    class Slow(Loader):
        def parts(self, plan):
            loads.append(plan)
            if plan is EN_DE:
                begun.set()
                assert go_on.wait(60)
            return super().parts(plan)

    pool = Pool(Store(), Slow(), 100 * MIB)
    with ThreadPoolExecutor() as threads:
        waiting = [threads.submit(pool.engine, EN_DE) for _ in range(3)]
        begun.wait()
        pool.engine(DE_EN)
        go_on.set()
    assert len({future.result() for future in waiting}) == 1
    assert loads == [EN_DE, DE_EN]


def test_pairs_share_one_neural_model_which_leaves_with_the_last():
    try:
        fetch(T5)
    except InputError:
        pytest.skip("needs t5-small from Hugging Face")
    loader = Loader()
    german, french, english = (Plan(p.manifest, None, (T5,)) for p in (EN_DE, EN_FR, DE_EN))
    one_copy = sum(loader.parts(german).sizes.values())
    pool = Pool(Store(), loader, one_copy + 25 * MIB)
    texts = [pool.engine(plan).translate("The house is red.").text for plan in (german, french)]
    assert texts == ["Das Haus ist rot.", "La maison est rouge."]
    networks = weakref.WeakSet(it.parts.drafter._network for it in pool.loaded().values())
    assert (len(pool.loaded()), len(networks)) == (2, 1)

    pool.engine(english)
    assert "not de-en" in pool.loaded()["de", "en"].parts.warning
    for plan in german, french:
        pool.remove(plan.languages)
    assert not networks
