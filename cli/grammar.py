"""`redraft grammar`: the rules that a text is translated with."""

import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.options import (
    ModelOption,
    SourceOption,
    StoreOption,
    TargetOption,
    WorkspaceOption,
    open_model,
)
from redraft.cli.translate import Scope

if TYPE_CHECKING:
    from redraft.engine.translate.sentence import Sentence


def grammar(
    text: Annotated[str | None, typer.Argument(help="Standard input if left out.")] = None,
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    store: StoreOption = None,
    workspace: WorkspaceOption = "default",
    document: Scope = "",
    translator: Scope = "",
    domain: Scope = "",
) -> None:
    """Print each sentence's rules in cdec's format, with an empty line after each grammar."""
    from redraft.engine import Context, Engine, Store
    from redraft.formats.file import File
    from redraft.store.records import check_text

    context = Context(workspace, document, translator, domain)
    opened = open_model(model, source, target)
    with closing(Store(store, create=store is None)) as log:
        system = Engine(opened, log).system(workspace)
    if text is None:
        text = "".join(File("standard input", sys.stdin.buffer.read()).lines())
    system.translator(context).translate(
        check_text(text),
        k=1,
        search_confirmed=True,
        observe=lambda _, outcome, __: typer.echo("\n".join(_lines(outcome.sentence)) + "\n"),
    )


def _lines(sentence: "Sentence") -> list[str]:
    from redraft.grammar.rules import Rule, Site, named

    lines = []
    for place, rules in sentence.grammar.sides():
        site = Site(*place)
        source = site.source_side(sentence.source.forms)
        terminals = site.terminals()
        symbols = sorted(terminals + [begin for begin, _ in site.gaps])
        for rule in map(Rule._make, rules):
            features = " ".join(f"{name}={value:g}" for name, value in named(rule.features).items())
            links = " ".join(f"{symbols.index(terminals[i])}-{j}" for i, j in sorted(rule.links))
            target = rule.target_side(sentence.vocabulary)
            lines.append(" ||| ".join(["[X]", source, target, features, links]))
    return sorted(set(lines))
