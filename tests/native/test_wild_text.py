"""Whatever text it is given, the engine answers or raises InputError."""

from contextlib import suppress

import pytest

from redraft.engine import Context, Engine, Model
from redraft.text.errors import InputError
from tests.toy import toy_pairs

ROUNDS = 60
ODD = [
    *("<b>", "</b>", '<g id="1">', "</g>", "<x/>", "<", "%s", "%1$d", "{0}", "{{a}}", "{", "}"),
    *("{n, plural, one {a} other {#}}", "&amp;", "https://example.org/a?b", "a@example.org"),
    *("<s>", "</s>", "<unk>", "[X,1]", "|||", "1,200.50", "007", "ZX-81", "...", "-", '"', "'"),
    *("\n", "\r\n", "\t", "\u00a0", "\u200b", "\u202e", "\u0301", "\ufeff", "\x1f", "\U0010ffff"),
    *("😆", "文件已保存。", "ملف", "İß", "ǅ", "THE FILE", "a" * 3000),
]
REFUSED = ["\0", "\ud800"]


def spoil(text, rng):
    words = text.split()
    for _ in range(rng.choice([0, 1, 1, 2, 6])):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randrange(3)] = [rng.choice(ODD if rng.random() < 0.98 else REFUSED)]
    if rng.random() < 0.03:
        words = words[:3] * rng.choice([0, 30, 100])
    return rng.choice([" ", " ", " ", ""]).join(words)


def use(engine, source, target, rng):
    context = Context(document=rng.choice("ab"), translator=rng.choice(["", "c"]))
    id, draft = str(rng.randrange(20)), rng.choice([None, None, target, spoil("", rng)])
    with suppress(InputError):
        shown = engine.translate(source, context, nbest=3, draft=draft, explain=True).text
        engine.learn(source, target, context, id=id, mt=rng.choice([shown, None]), draft=draft)
    with suppress(InputError):
        prefix = target[: rng.randrange(20)]
        assert engine.translate(source[1:], context, prefix=prefix).text.startswith(prefix)
    with suppress(InputError):
        engine.matches(source, context)
        engine.concordance(source[:9])
    if rng.random() < 0.2:
        engine.forget(str(rng.randrange(20)))
        with suppress(InputError):
            engine.add_terms([(source[:8], target[:8])])


@pytest.mark.parametrize("trained", [False, True])
def test_no_text_breaks_the_engine_or_its_restart(rng, model, trained):
    engine = Engine(model if trained else Model.empty("en", "de"))
    pairs = toy_pairs(ROUNDS, rng.random())
    for source, target in pairs:
        use(engine, spoil(source, rng), spoil(target, rng), rng)
    assert len(list(engine.store.iter_postedits())) > 5

    restarted = Engine(engine.model, engine.store)
    for source, _ in pairs[:10]:
        assert restarted.translate(source, nbest=3) == engine.translate(source, nbest=3)
