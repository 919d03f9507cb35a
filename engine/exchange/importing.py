"""Learning from files: memories, glossaries and backups.

Every file is read twice. The first pass stores nothing, so a broken file leaves no trace. The
second commits small batches and skips what the store has, so it can be stopped and run again.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from redraft.engine.exchange.import_records import ImportOptions, Incoming, read_incoming
from redraft.engine.replica import Replica
from redraft.formats.file import File
from redraft.formats.memories.corpus import pair_files
from redraft.store.records import PostEdit, Preference, Term

__all__ = ["ImportOptions", "ImportReport", "import_files"]

BATCH = 200  # Small, so that a translator's own post-edit never waits long behind an import.
KNOWN = "already known"

Progress = Callable[[int, int | None], None]  # Units done, of a total that the first pass finds.


@dataclass(slots=True)
class ImportReport:
    learned: int = 0  # New or changed units. A PO entry with plural forms is one.
    skipped: int = 0
    terms: int = 0  # How many of those learned are terms.
    plurals: int = 0  # Plural forms learned besides.
    reasons: dict[str, int] = field(default_factory=dict)  # Why units were skipped.
    workspaces: list[str] = field(default_factory=list)


def import_files(
    replica: Replica,
    files: Sequence[File],
    options: ImportOptions,
    progress: Progress = lambda done, total: None,
) -> ImportReport:
    languages = replica.model.source_lang, replica.model.target_lang

    def batches(skipped: Counter[str]) -> Iterator[list[Incoming]]:
        for bitext in pair_files(files, *languages):
            items = read_incoming(bitext, languages, options, skipped)
            while batch := list(islice(items, BATCH)):
                yield batch

    reasons: Counter[str] = Counter()
    workspaces: set[str] = set()
    total = 0
    for batch in batches(reasons):
        workspaces.update(item.record.workspace for item in batch)
        total += len(batch)
        progress(total, None)

    report = ImportReport(workspaces=sorted(workspaces))
    terms: list[Term] = []
    done = 0
    for batch in batches(Counter()):
        if batch[0].restored:
            _restore(replica, batch, report, reasons)
        else:
            terms += [item.record for item in batch if isinstance(item.record, Term)]
            _learn(replica, batch, report, reasons)
        done += len(batch)
        progress(done, total)
    _add_terms(replica, terms, report, reasons)
    report.skipped, report.reasons = reasons.total(), dict(+reasons)
    return report


def _learn(
    replica: Replica, batch: list[Incoming], report: ImportReport, reasons: Counter[str]
) -> None:
    postedits = [(item.record, item) for item in batch if isinstance(item.record, PostEdit)]
    known = {
        workspace: replica.store.known_ids(workspace, [postedit.id for postedit, _ in postedits])
        for workspace in {postedit.workspace for postedit, _ in postedits}
    }
    new = []
    for postedit, item in postedits:
        if postedit.id in known[postedit.workspace]:
            reasons[KNOWN] += not item.plural
        elif (changed := _under_exported_id(replica, postedit, item.exported_id)) is None:
            reasons[KNOWN] += 1
        else:
            new.append(changed)
            report.learned += not item.plural
            report.plurals += item.plural
    if new:
        replica.put_postedits([(postedit, {}) for postedit in new])


def _under_exported_id(replica: Replica, postedit: PostEdit, id: str) -> PostEdit | None:
    """An export that comes back corrects the post-edits that it came from, and repeats none."""
    if not id:
        return postedit
    stored = replica.store.get_postedit(postedit.workspace, id)
    if stored is None:
        return replace(postedit, id=id)
    if (stored.source, stored.target_lang) != (postedit.source, postedit.target_lang):
        return postedit  # Another store's post-edit happens to have this id.
    if (stored.target, stored.context) == (postedit.target, postedit.context):
        return None
    return replace(stored, target=postedit.target, context=postedit.context, created=None)


def _restore(
    replica: Replica, batch: list[Incoming], report: ImportReport, reasons: Counter[str]
) -> None:
    """Straight into the log, for every language pair: each engine takes its own from there."""
    postedits = [(item.record, item.derived) for item in batch if isinstance(item.record, PostEdit)]
    terms = replica.store.put_terms(item.record for item in batch if isinstance(item.record, Term))
    learned = terms + replica.store.put_postedits(postedits)
    preferences = (item.record for item in batch if isinstance(item.record, Preference))
    learned += replica.store.put_preferences(preferences)
    replica.catch_up()
    report.learned += learned
    report.terms += terms
    reasons[KNOWN] += len(batch) - learned


def _add_terms(
    replica: Replica, terms: list[Term], report: ImportReport, reasons: Counter[str]
) -> None:
    """A source term has one target: the last that the files give it."""
    glossaries: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for term in terms:
        glossaries[term.workspace][term.source.strip()] = term.target.strip()
    reasons["term listed again"] += len(terms) - sum(map(len, glossaries.values()))
    for workspace, glossary in glossaries.items():
        before = set(replica.store.iter_terms(workspace))
        pairs = list(glossary.items())
        for start in range(0, len(pairs), BATCH):
            replica.add_terms(pairs[start : start + BATCH], workspace)
        new = sum(term not in before for term in replica.store.iter_terms(workspace))
        report.learned += new
        report.terms += new
        reasons[KNOWN] += max(len(pairs) - new, 0)
