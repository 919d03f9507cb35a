"""The `redraft` command: its subcommands, and how errors reach the terminal."""

import gc
import signal
import sys

import typer
from pydantic import ValidationError

from redraft.cli import (
    adapt,
    analyze,
    backup,
    check,
    demo,
    desktop,
    effort,
    export,
    extract,
    grammar,
    import_,
    imports,
    keys,
    merge,
    models,
    score,
    serve,
    simulate,
    sync,
    train,
    translate,
    tune,
    workspaces,
)
from redraft.formats.file import ChoiceError
from redraft.text.errors import InputError

GC_THRESHOLDS = 5000, 20  # At the defaults, collections take 4% of a translation's time.

app = typer.Typer(
    help="A translation server that learns from each post-edit.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(desktop.desktop)
app.command()(models.models)
app.command()(train.train)
app.command()(serve.serve)
app.command()(simulate.simulate)
app.command()(tune.tune)
app.command()(grammar.grammar)
app.command()(score.score)
app.command()(adapt.adapt)
app.command()(effort.effort)
app.command()(translate.translate)
app.command()(sync.sync)
app.command()(analyze.analyze)
app.command()(check.check)
app.command()(extract.extract)
app.command()(merge.merge)
app.command("import")(import_.import_)
app.command()(export.export)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(imports.app, name="imports")
app.add_typer(keys.app, name="keys")
app.add_typer(workspaces.app, name="workspaces")


def main() -> None:
    # By default these end Python at once, which would leave temporary files and programs behind.
    for stop in (it for it in signal.Signals if it.name in ("SIGTERM", "SIGHUP", "SIGBREAK")):
        if signal.getsignal(stop) is signal.SIG_DFL:  # Under `nohup` it is not.
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(*GC_THRESHOLDS)
    try:
        app()
    except ChoiceError as error:
        flags = ("--" + name.removesuffix("_lang").replace("_", "-") for name in error.choices)
        sys.exit(f"redraft: {error.question} with {' and '.join(flags)}")
    except (InputError, OSError) as error:
        sys.exit(f"redraft: {error}")
    except ValidationError as error:
        if not error.title.endswith("Settings"):
            raise
        fault = error.errors()[0]
        sys.exit(f"redraft: REDRAFT_{str(fault['loc'][0]).upper()}: {fault['msg']}")
    finally:
        gc.freeze()  # Or Python would walk all that is loaded several times as it exits.
