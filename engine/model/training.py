"""From sentence pairs to a model folder."""

import json
import os
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from redraft.alignment.eflomal import align_bitext, is_installed
from redraft.alignment.lexicon import LinkCounter
from redraft.alignment.orphans import scratch_folder
from redraft.alignment.sweeps import align_by_sweeps
from redraft.decoder.lm.kneser_ney import write_arpa
from redraft.decoder.lm.word_classes import word_classes
from redraft.engine.model import folder as layout
from redraft.engine.model.manifest import MANIFEST, Manifest, check_languages
from redraft.engine.model.progress import Progress, silent, track
from redraft.grammar.bitext import BitextBuilder
from redraft.grammar.rules import Link
from redraft.language.segmenters import segmentation
from redraft.native._native import StaticModel, Vocabulary
from redraft.text.errors import InputError
from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.tokens.tokenizer import tokenize
from redraft.text.words.case import Truecaser
from redraft.text.words.forms import LAST_CLASS, split_form

MAX_TRAINING_TOKENS = 200  # Per side. Longer pairs align badly and slowly.
MAX_RATIO = 9
_STEM = 5  # Words are aligned by their first letters, which pools their inflections.


@dataclass
class TrainingReport:
    pairs: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # By reason.


@dataclass
class Corpus:
    vocabulary: Vocabulary = field(default_factory=layout.new_vocabulary)
    sources: list[Sequence[int]] = field(default_factory=list)
    targets: list[Sequence[int]] = field(default_factory=list)
    anchors: list[Sequence[tuple[int, int]]] = field(default_factory=list)
    separators: Counter[tuple[str, str]] = field(default_factory=Counter)
    texts: bytearray = field(default_factory=bytearray)  # For the concordance.
    text_starts: "array[int]" = field(default_factory=lambda: array("q", [0]))

    def pair_texts(self, n: int) -> tuple[str, str]:
        start, middle, end = self.text_starts[2 * n : 2 * n + 3]
        return self.texts[start:middle].decode(), self.texts[middle:end].decode()


def train(
    pairs: Iterable[tuple[str, str]],
    source_lang: str,
    target_lang: str,
    out: str | os.PathLike[str],
    *,
    alignment_effort: float = 1.0,
    progress: Progress = silent,
) -> TrainingReport:
    """Writes a model folder, whole or not at all.

    Args:
        pairs: Source sentences with their translations.
        source_lang: A code such as `en`.
        target_lang: A code such as `de` or `pt-BR`.
        out: The folder to write. A model that is there already is replaced.
        alignment_effort: Scales the aligner's sweeps. Less is quicker and rougher.
        progress: Is told the name of each stage, and the share of it that is done.
    """
    check_languages(source_lang, target_lang)
    align = partial(_align, effort=alignment_effort, progress=progress)
    settings = {"alignment_effort": alignment_effort, "max_tokens": MAX_TRAINING_TOKENS}
    return write_model(pairs, (source_lang, target_lang), Path(out), align, settings, progress)


def write_model(
    pairs: Iterable[tuple[str, str]],
    languages: tuple[str, str],
    out: Path,
    align: Callable[[Corpus], Iterable[list[Link]]],
    settings: dict[str, float] | None = None,
    progress: Progress = silent,
) -> TrainingReport:
    """As `train`, with the links that `align` gives. `settings` are noted in the manifest."""
    (source_lang, target_lang), report = languages, TrainingReport()
    with _replacing(out) as folder:
        texts = list(pairs)
        targets = track((target for _, target in texts), len(texts), "Learning case", progress)
        truecaser = Truecaser.train(tokenize(target, target_lang) for target in targets)
        truecaser.save(folder / layout.TRUECASER)
        tracked = track(texts, len(texts), "Tokenising", progress)
        corpus = _encode(tracked, source_lang, target_lang, truecaser, report)
        texts.clear()

        forms = corpus.vocabulary.decode(range(1, len(corpus.vocabulary)))
        (folder / layout.VOCABULARY).write_text(json.dumps(forms), encoding="utf-8")
        _write_arrays(corpus, _anchored(corpus, align(corpus)), folder)
        _write_language_models(corpus, forms, folder, progress)
        Manifest(
            source_lang=source_lang,
            target_lang=target_lang,
            segmentation=segmentation(languages),
            settings=settings or {},
            sizes={
                "pairs": report.pairs,
                "source_tokens": sum(map(len, corpus.sources)),
                "target_tokens": sum(map(len, corpus.targets)),
                "vocabulary": len(forms),
            },
            separators=dict(shown for shown, _ in reversed(corpus.separators.most_common())),
        ).save(folder)
    return report


@contextmanager
def _replacing(out: Path) -> Iterator[Path]:
    """A folder to fill, which takes the place of `out` if all goes well."""
    out = out.resolve()
    if out.exists() and not _is_replaceable(out):
        raise InputError(f"{out} exists and is not just a model: choose another --out")
    out.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(f".{out.name}-", out.parent) as scratch:
        folder = Path(scratch, "new")
        folder.mkdir()
        yield folder
        if out.exists():
            out.rename(Path(scratch, "old"))
        folder.rename(out)


def _is_replaceable(out: Path) -> bool:
    """Whether replacing the folder would lose nothing but a model: no store, say."""
    ours = {MANIFEST, layout.WEIGHTS, *layout.FILES}
    return out.is_dir() and all(path.name in ours for path in out.iterdir())


def _encode(
    texts: Iterable[tuple[str, str]],
    source_lang: str,
    target_lang: str,
    truecaser: Truecaser,
    report: TrainingReport,
) -> Corpus:
    corpus = Corpus()
    for source, target in texts:
        pair = make_pair(Source(source, source_lang), target, target_lang, truecaser)
        if reason := _fault(len(pair.source), len(pair.target)):
            report.skipped[reason] += 1
            continue
        report.pairs += 1
        corpus.sources.append(array("i", corpus.vocabulary.encode(pair.source)))
        corpus.targets.append(array("i", corpus.vocabulary.encode(pair.target)))
        corpus.anchors.append(tuple(pair.anchors))
        corpus.separators.update(pair.separators.items())
        for text in (source, target):
            corpus.texts += text.encode()
            corpus.text_starts.append(len(corpus.texts))
    if not report.pairs:
        reasons = "".join(f"; {count} had {why}" for why, count in report.skipped.items())
        raise InputError(f"the corpus has no usable sentence pair{reasons}")
    return corpus


def _fault(source_size: int, target_size: int) -> str | None:
    shorter, longer = sorted([source_size, target_size])
    if shorter == 0:
        return "an empty side"
    if longer > MAX_TRAINING_TOKENS:
        return f"more than {MAX_TRAINING_TOKENS} tokens"
    if longer > MAX_RATIO * shorter:
        return f"one side over {MAX_RATIO} times as long as the other"
    return None


def _align(corpus: Corpus, effort: float, progress: Progress) -> Iterable[list[Link]]:
    forms = corpus.vocabulary.decode(range(1, len(corpus.vocabulary)))
    words = forms[LAST_CLASS:]
    vocabulary = layout.new_vocabulary()
    stems = [0, *vocabulary.encode([*forms[:LAST_CLASS], *map(_stem, words)])]
    sources, targets = (
        [array("i", [stems[word] for word in sentence]) for sentence in side]
        for side in (corpus.sources, corpus.targets)
    )
    progress("Aligning", 0)
    report = partial(progress, "Aligning")
    if is_installed():
        return align_bitext(sources, targets, effort=effort, progress=report)
    return align_by_sweeps(sources, targets, corpus.anchors, vocabulary, effort, report)


def _anchored(corpus: Corpus, aligned: Iterable[list[Link]]) -> Iterator[list[Link]]:
    """The links of each pair, in which a class token has its twin or nothing."""
    for links, source, target, anchors in zip(
        aligned, corpus.sources, corpus.targets, corpus.anchors, strict=True
    ):
        yield [
            *anchors,
            *((i, j) for i, j in links if min(source[i], target[j]) > LAST_CLASS),
        ]


def _stem(form: str) -> str:
    return split_form(form)[1].lower()[:_STEM]


def _write_arrays(corpus: Corpus, links: Iterable[list[tuple[int, int]]], folder: Path) -> None:
    bitext, counter = BitextBuilder(), LinkCounter()
    for pair in zip(corpus.sources, corpus.targets, links, strict=True):
        bitext.add(*pair)
        counter.add(*pair)
    arrays = bitext.build()._asdict() | counter.build()._asdict()
    arrays |= {"texts": np.asarray(corpus.texts), "text_starts": np.asarray(corpus.text_starts)}
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", values)


def _write_language_models(
    corpus: Corpus, forms: Sequence[str], folder: Path, progress: Progress
) -> None:
    progress("Language model", 0)
    words = array("I")
    for sentence in corpus.targets:
        words.extend([*sentence, 0])
    text = np.asarray(words)
    _write_language_model(text, folder / layout.LANGUAGE_MODEL)
    progress("Language model", 0.7)
    np.save(folder / "classes.npy", classes := word_classes(forms, text))
    _write_language_model(classes[text], folder / layout.CLASS_MODEL)
    progress("Language model", 1)


def _write_language_model(text: NDArray[np.uint32], path: Path) -> None:
    write_arpa(text, arpa := path.with_suffix(".arpa"))
    StaticModel.compile(str(arpa), str(path))
    arpa.unlink()
