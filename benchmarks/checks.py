"""How many planted faults the checks find, how many untouched segments they flag, and how quickly.

    python -m benchmarks.checks [--part dev] [--show 40]
    python -m benchmarks.checks --timing

Each kind of fault is planted in up to 200 translations of each stream, one fault at a time. It is
found if its own check says something that it did not say of the untouched segment. Spelling
mistakes are planted only in the languages that have a dictionary.
"""

import json
import random
import subprocess
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from xml.sax.saxutils import escape

import typer

from benchmarks.faults import PLANTERS, glossary_for
from benchmarks.serving import REDRAFT, stopwatch
from benchmarks.streams import DATA, Data, print_header, print_row, read_fields
from redraft.memory.glossary import Glossary
from redraft.projects.checks.checker import Checker
from redraft.projects.checks.finding import Translated
from redraft.projects.checks.spelling import speller_for
from redraft.projects.checks.terms import demands
from redraft.store.store import Store

PAIRS = (("en", "de"), ("en", "es"), ("zh", "en"), ("ar", "en"))
PLANTED = 200
TIMED = 5000


def main(
    data: Data = DATA,
    part: Annotated[str, typer.Option(help="dev or test.")] = "test",
    show: Annotated[int, typer.Option(help="Print so many flagged segments, to be read.")] = 0,
    missed: Annotated[int, typer.Option(help="Print so many missed faults of each kind.")] = 0,
    timing: Annotated[bool, typer.Option(help="Only time `redraft check`.")] = False,
) -> None:
    if timing:
        return time_command(data, part)
    planted, found, lost, flagged = Counter(), Counter(), {}, []
    print_header("Stream", "Segments", "Flagged, %", "By check", "Spelling, %", "Found, %")
    for languages in PAIRS:
        for path in sorted(data.joinpath("-".join(languages)).glob(f"[!p]*.{part}.tsv")):
            segments = [Translated(*fields[1:3]) for fields in read_fields(path)]
            plain = Checker(languages, partial(demands, Glossary()))
            findings = list(plain.check_all(segments))
            kinds = [{finding.check for finding in each} for each in findings]
            others = [kind - {"spelling"} for kind in kinds]
            flagged += [it for *it, kind in zip(segments, findings, others, strict=True) if kind]
            trials = list(plant(segments, languages))
            for name, segment, is_found in trials:
                planted[name] += 1
                found[name] += is_found
                lost.setdefault(name, []).extend([segment] * (not is_found))
            misspelled = sum("spelling" in kind for kind in kinds)
            by_check = Counter(check for kind in others for check in kind).most_common()
            print_row(
                f"{path.parent.name} {path.name.partition('.')[0]}",
                len(segments),
                100 * sum(map(bool, others)) / len(segments),
                ", ".join(f"{check} {count}" for check, count in by_check),
                100 * misspelled / len(segments) if speller_for(languages[1]) else "no dictionary",
                100 * sum(is_found for *_, is_found in trials) / len(trials),
            )
    print(f"\nFlagged, spelling aside: {len(flagged):,}\n")
    print_header("Fault", "Planted", "Found, %")
    for name in planted:
        print_row(name, planted[name], 100 * found[name] / planted[name])
    print_row("All", planted.total(), 100 * found.total() / planted.total())
    for segment, findings in random.Random(0).sample(flagged, min(show, len(flagged))):
        messages = (finding.message for finding in findings if finding.check != "spelling")
        print("", *segment[:2], " ".join(messages), sep="\n")
    for name, segments in lost.items():
        for segment in random.Random(0).sample(segments, min(missed, len(segments))):
            print("", f"Missed: {name}", *segment[:2], sep="\n")
    return None


def checker_with_terms(languages):
    glossary = Glossary()
    for term in glossary_for(languages):
        glossary.add(term)
    return Checker(languages, partial(demands, glossary))


def plant(segments, languages):
    """For each fault its name, the segment that has it, and whether it is found."""
    checker, rng = checker_with_terms(languages), random.Random(0)
    for name, (check, planter) in PLANTERS.items():
        if check == "spelling" and not speller_for(languages[1]):
            continue
        count = 0
        for segment in rng.sample(segments, len(segments)):
            if count < PLANTED and (case := planter(segment, languages, rng)):
                sound, faulty = case
                context = [sound] * (check == "consistency")
                before, after = (checker.check_one([*context, it], len(context)) for it in case)
                count += 1
                yield name, faulty, any(f.check == check and f not in before for f in after)


def time_command(data, part):
    """The whole command, from the start of Python, on an XLIFF file and with a glossary."""
    paths = sorted(data.joinpath("en-de").glob(f"[!p]*.{part}.tsv"))
    rows = random.Random(0).sample([row for path in paths for row in read_fields(path)], TIMED)
    unit = '<trans-unit id="{}"><source>{}</source><target>{}</target></trans-unit>'
    units = "".join(unit.format(n, *map(escape, row[1:3])) for n, row in enumerate(rows))
    with TemporaryDirectory() as scratch:
        file, path = Path(scratch, "job.xlf"), Path(scratch, "store.db")
        file.write_text(f'<xliff version="1.2"><file><body>{units}</body></file></xliff>', "utf-8")
        store = Store(path)
        store.put_terms(terms := glossary_for(PAIRS[0]))
        store.close()
        print_header(f"{TIMED:,} segments, {len(terms)} terms", "Seconds", "CPU seconds")
        command = [REDRAFT, "check", file, "--source=en", "--target=de", "--store", path, "--json"]
        for label, flags in (("with spelling", []), ("without", ["--skip=spelling"])):
            elapsed = stopwatch()
            assert json.loads(subprocess.run([*command, *flags], capture_output=True).stdout)
            print_row(f"`redraft check`, {label}", *elapsed())
    segments = [Translated(*row[1:3]) for row in rows]
    for label in ("The checks alone, the first time", "Again"):
        elapsed = stopwatch()
        list(checker_with_terms(PAIRS[0]).check_all(segments))
        print_row(label, *elapsed())


if __name__ == "__main__":
    typer.run(main)
