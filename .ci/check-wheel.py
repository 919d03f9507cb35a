"""On any system: the installed Redraft trains, translates, and keeps what it learns."""

from contextlib import closing
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import redraft.cli.serving
import redraft.server.app  # noqa: F401
from redraft.engine import Engine, Model, train
from redraft.store.store import Store

VERBS = {"Open": "Öffne", "Close": "Schließe", "Print": "Drucke"}
NOUNS = {"door": "Tür", "file": "Datei", "page": "Seite", "list": "Liste"}

with TemporaryDirectory(suffix=" für", ignore_cleanup_errors=True) as folder:
    pairs = [(f"{v} the {n}.", f"{VERBS[v]} die {NOUNS[n]}.") for v, n in product(VERBS, NOUNS)]
    train([*pairs[1:], *VERBS.items(), *NOUNS.items()], "en", "de", Path(folder, "model"))
    model = Model.load(Path(folder, "model"), copy=True)
    with closing(Store(Path(folder, "store.db"))) as store:
        Engine(model, store).learn("Close the hatch.", "Schließe die Luke.")
    with closing(Store(Path(folder, "store.db"))) as store:
        said = [Engine(model, store).translate(f"Open the {it}.").text for it in ("door", "hatch")]
    assert said == ["Öffne die Tür.", "Öffne die Luke."], said
print("It trains, translates and learns.")
