"""What a translator does with an engine of the toy model."""

from redraft.engine import Context
from redraft.store.preferences import Preferences
from tests.toy import NOUNS, toy_pairs

ANYWHERE = Context()


def translate(engine, text, context=ANYWHERE, **options):
    return engine.translate(text, context, **options).text


def postedit(engine, source, target, context=ANYWHERE, *, shown=True, **fields):
    """If the translation was `shown`, the post-edit carries it as `mt`."""
    mt = translate(engine, source, context, draft=fields.get("draft")) if shown else None
    return engine.learn(source, target, context, mt=mt, **fields)


def confirm_ten_times(engine, term, translation, *, shown=False):
    for noun, (nomen, article) in list(NOUNS.items())[2:12]:
        source = f"The {term} and the {noun} are here."
        postedit(engine, source, f"Die {translation} und {article} {nomen} sind hier.", shown=shown)


def client_pairs(count, seed):
    """Toy pairs in a client's own words, which the toy model has never seen."""
    return [
        (source, target.replace("Tür", "Pforte").replace("Bild", "Foto").replace("jetzt", "nun"))
        for source, target in toy_pairs(count, seed)
    ]


def behaviour(engine, context=ANYWHERE):
    """Enough of its answers, with their rules and features, that any change should show."""
    sources = [source for source, _ in toy_pairs(5, seed=9)]
    sources += ["The door is new.", "We must close the door and the picture now."]
    answers = [engine.translate(source, context, nbest=12, explain=True) for source in sources]
    return [*answers, engine.translate(sources[-1], context, nbest=5, prefix="Wir müssen die ")]


def set_address(engine, address):
    Preferences(engine.store, "default", engine.model.languages).set("address", address)


def preferences_of(engine):
    """As the engine has them in its memory."""
    with engine.system("default").workspace.reading() as memory:
        return dict(memory.preferences)
