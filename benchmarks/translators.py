"""Whether it helps to know who translates: three post-editors share one set of documents.

    python -m benchmarks.translators EN_ES_MODEL

Each `pe.timed` translator gets another third of the documents. `benchmarks.slides` trains a model.
"""

from dataclasses import replace

import typer

from benchmarks.streams import DATA, Data, ModelFolder, bleu, print_header, print_row, read_fields
from redraft.engine import Context, Model, Settings
from redraft.engine.offline.simulation import Row, simulate


def main(model: ModelFolder, data: Data = DATA) -> None:
    files = [read_fields(path) for path in sorted(data.glob("en-es/pe.timed.*.tsv"))]
    documents = dict.fromkeys(fields[0] for fields in files[0])
    rows = [
        Row(source, postedit, Context(document=document, translator=str(n % len(files))))
        for n, wanted in enumerate(documents)
        for document, source, postedit, *_ in files[n % len(files)]
        if document == wanted
    ]
    unnamed = [replace(row, context=replace(row.context, translator="")) for row in rows]
    loaded = Model.load(model)
    print_header(f"{len(rows):,} segments", "BLEU")
    for title, stream in (("Translators named", rows), ("Not named", unnamed)):
        print_row(title, bleu(simulate(loaded, stream, Settings()).translations, rows))


if __name__ == "__main__":
    typer.run(main)
