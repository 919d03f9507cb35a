"""A result depends neither on what shares its pass, nor on the processor."""

import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import threading
from concurrent.futures import ThreadPoolExecutor

from redraft.engine import Context, Engine, Model
from redraft.engine.side_by_side import side_by_side
from redraft.native._native import Crew, supported_kernels, use_kernels
from redraft.neural import open_drafter
from redraft.neural.guidance import reader
from redraft.neural.runtime.crews import at_work
from redraft.neural.serving.conversion import converted
from redraft.neural.serving.ensemble import Ensemble, Member
from redraft.neural.serving.network import Network
from redraft.text.pacing import paced_by
from tests.neural.toy import GENERAL, LEGAL, sentences, unseen


@pytest.fixture
def read(baseline, subwords):
    """All the scores of a pair, from a model that has kept nothing."""
    network = Network(converted(baseline))

    def scores(pair):
        tree = Ensemble(subwords, Member(network)).tree(subwords.encode_source(pair[0]))
        target = subwords.encode_target(pair[1])
        return tree.score([target]), [tree.likeliest(target[:n]) for n in range(len(target))]

    return scores


def test_scores_are_the_same_to_the_bit_alone_and_in_a_batch(read):
    pairs, crews = [(s * n, t * n) for n in (1, 3) for s, t in sentences(LEGAL, 30)], set()
    with side_by_side(lambda it: crews.add(Crew.current()) or read(it), pairs, 40) as results:
        assert list(results) == [*map(read, pairs)]
    [(passes, tasks)] = (crew.counts() for crew in crews)
    assert tasks == 2 * len(pairs) > passes


def test_every_instruction_set_gives_the_same_bits(read):
    pair, found = ("He sees files. " * 9, "Er sieht Akten. " * 9), []
    try:
        for name in supported_kernels():
            use_kernels(name)
            found.append(read(pair))
    finally:
        use_kernels(supported_kernels()[0])
    assert found == [found[-1]] * len(found)


def test_requests_share_their_passes_when_no_core_is_free(read):
    pairs, crew, ready = sentences(LEGAL, 8), Crew(1, is_bulk=False), threading.Barrier(8)

    def ask(pair):
        with at_work(crew):
            ready.wait()
            return read(pair)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, pairs)) == [*map(read, pairs)]
    passes, tasks = crew.counts()
    assert passes < tasks == 16


def test_one_bad_task_fails_alone(baseline, subwords):
    model = Ensemble(subwords, Member(Network(converted(baseline))))

    def score(token):
        try:
            return model.tree([5, 6, 1]).score([[7, token]])
        except IndexError as error:
            return str(error)

    with side_by_side(score, [8, 10**6, 9, -1], 4) as results:
        no = "the model has no such token"
        assert list(results) == [score(8), no, score(9), no]


def test_workspaces_in_one_batch_keep_to_their_own_postedits(t5):
    def taught():
        engine = Engine(Model.empty("en", "de"), drafter=open_drafter(t5.name, "en", "de"))
        for source, target in sentences(LEGAL, 40):
            engine.learn(source, target, Context("law"))
        return lambda asked: engine.translate(asked[0], Context(asked[1])).text

    asked = [(source, name) for source, _ in unseen(GENERAL) for name in ("law", "other")]
    with side_by_side(taught(), asked, 52) as results:
        texts = list(results)
    assert texts == [*map(taught(), asked)]
    assert texts[1::2] == [target for _, target in unseen(GENERAL)] != texts[::2]


def test_a_file_has_each_postedit_read_once(t5, monkeypatch):
    model, read, reading = Model.empty("en", "de"), [], reader.Reading
    taught = Engine(model)
    for source, target in sentences(LEGAL, 12):
        taught.learn(source, target)
    monkeypatch.setattr(reader, "Reading", lambda *it: read.append(tuple(it[0])) or reading(*it))
    engine = Engine(model, taught.store, drafter=open_drafter(t5.name, "en", "de"))
    with engine.side_by_side(engine.translate, dict(unseen(GENERAL))) as results:
        list(results)
    assert len(read) == len(set(read)) > 1


def test_a_paused_file_holds_up_no_request(t5):
    engine = Engine(Model.empty("en", "de"), drafter=open_drafter(t5.name, "en", "de"))
    pairs, answers = dict(unseen(GENERAL)), []

    def ask():
        answers.append(engine.translate("He sees files.").text)
        engine.learn("He sees files.", f"Er sieht {len(answers)} Dateien.", id="one")
        engine.forget("one")

    with (
        ThreadPoolExecutor(1) as other,
        paced_by(lambda: other.submit(ask).result(timeout=60)),
        engine.side_by_side(lambda text: engine.translate(text).text, pairs) as results,
    ):
        assert list(results) == [*pairs.values()]
    assert set(answers) == {"Er sieht Dateien."}


def test_a_file_that_is_left_stops_in_the_middle_of_its_sentences(read):
    reads = []

    def work(count):
        for _ in range(count):
            reads.append(read(("He sees files.", "Er sieht Akten.")))

    with side_by_side(work, [1, *[2000] * 5], 6) as results:
        next(results)
    assert len(reads) < 2000
