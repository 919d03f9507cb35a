"""What BLEU cannot see: whether a correction comes out right, and harms nothing around it.

    python -m benchmarks.challenges benchmarks/probes/en-de.jsonl --model MODEL --neural NAME
    python -m benchmarks.challenges benchmarks/probes/en-de.jsonl --llm URL --llm-model NAME

Each line of a file is a scenario, which runs in a workspace of its own. Its `terms` are added, and
its `postedits` confirmed after a translation each. A probe passes if its translation matches every
pattern in `want`, none in `avoid`, and equals `same` where that is given. The sentences and
patterns in `benchmarks/probes/` are model-written and model-labelled.
"""

import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import mean
from typing import Annotated, Any

import typer

from benchmarks.streams import print_header, print_row
from redraft.cli.llm import LLMModelOption, LLMOption, LLMTimeoutOption, open_llm
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.cli.options import ModelOption, NeuralOption, open_model
from redraft.engine import Context, Engine


def main(
    files: Annotated[list[Path], typer.Argument(help="Named for their pair, as en-de.jsonl is.")],
    model: ModelOption = None,
    neural: NeuralOption = None,
    llm: LLMOption = None,
    llm_model: LLMModelOption = None,
    llm_timeout: LLMTimeoutOption = None,
    failures: Annotated[bool, typer.Option(help="Print each probe that fails.")] = False,
) -> None:
    for file in files:
        opened = open_model(model, *file.stem.split("-")[-2:])
        drafter = choose_drafter(neural, opened, None)
        engine = Engine(
            opened,
            drafter=drafter,
            llm=open_llm(llm, llm_model, llm_timeout),
            encoders=choose_encoders(neural, drafter),
        )
        warnings: Counter[str] = Counter()
        results = defaultdict(list)
        for n, line in enumerate(file.read_text("utf-8").splitlines()):
            scenario, context = json.loads(line), Context(str(n))
            engine.add_terms(scenario.get("terms", []), context.workspace)
            for source, target in scenario.get("postedits", []):
                engine.learn(source, target, context, mt=engine.translate(source, context).text)
            for probe in scenario["probes"]:
                start = time.process_time()
                translation = engine.translate(probe["text"], context, draft=probe.get("draft"))
                text = translation.text
                warnings.update(translation.warnings)
                results[scenario["kind"]].append((passes(probe, text), time.process_time() - start))
                if failures and not passes(probe, text):
                    print(f"{scenario['kind']}: {probe['text']} -> {text}")
        print_header(str(file), "Passed", "Of", "CPU ms")
        for kind, outcomes in results.items():
            passed, seconds = zip(*outcomes, strict=True)
            print_row(kind, sum(passed), len(passed), round(1000 * mean(seconds)))
        for warning, count in warnings.most_common():
            print(f"{count} times: {warning}")


def passes(probe: Mapping[str, Any], translation: str) -> bool:
    return (
        translation == probe.get("same", translation)
        and all(re.search(pattern, translation) for pattern in probe.get("want", []))
        and not any(re.search(pattern, translation) for pattern in probe.get("avoid", []))
    )


if __name__ == "__main__":
    typer.run(main)
