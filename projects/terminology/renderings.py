"""How the memory translates some phrases, by its word alignment."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass

from redraft.language.facts import language
from redraft.language.morphology import morphology
from redraft.memory.lesson import Lesson
from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace
from redraft.projects.terminology.candidates import Key, phrases
from redraft.text.pacing import checkpoint
from redraft.text.words.forms import content_positions, is_content_word, join_forms, same_stem

_LATEST, _PART = 30_000, 500  # Post-edits: all that are read, and those under one lock.
_JOINING = 2  # The most words that a translation may have beyond the linked ones.


@dataclass
class Rendering:
    text: str
    uses: int


def find_renderings(
    workspace: Locked[Workspace], wanted: Container[Key], languages: tuple[str, str]
) -> dict[Key, list[Rendering]]:
    """Commonest first. A pair that the memory repeats counts once, as do a word's forms."""
    spellings: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    with workspace.reading() as memory:
        lessons = [*memory.by_sequence.values()][-_LATEST:]
    pairs = {(it.postedit.source, it.postedit.target): it for it in lessons if not it.doubtful}
    lessons = list(pairs.values())
    for start in range(0, len(lessons), _PART):
        checkpoint()
        with workspace.reading() as memory:
            decode, some = memory.vocabulary.decode, lessons[start : start + _PART]
            decoded = [(it, decode(it.source), decode(it.target)) for it in some]
        for lesson, source, target in decoded:
            for key, span in phrases(source, languages[0]):
                if key not in wanted or not _is_whole(span, source, languages[0]):
                    continue
                if text := _aligned(lesson, span, source, target, languages):
                    # A plural's translation is a plural too, which no glossary should list.
                    is_plural = source[span[-1]] != key[-1] and " " not in text
                    lemmas = morphology(languages[1]).lemmas(text) if is_plural else ()
                    spellings[key][next((it for it in lemmas if it[0] == text[0]), text)] += 1
    return {key: _grouped(counts, languages[1]) for key, counts in spellings.items()}


def _is_whole(span: range, source: Sequence[str], lang: str) -> bool:
    """Whether it is no part of a longer term, nor a word that may be the verb of a command."""
    if span.stop < len(source) and is_content_word(source[span.stop], lang):
        return False
    if span.start > 1 and is_content_word(source[span.start - 1], lang):
        return False
    is_sentence = any(form[0].isalpha() for form in source[span.stop :])
    return not (span.stop == 1 and is_sentence and language(lang).determiners)


def _aligned(
    lesson: Lesson,
    span: range,
    source: Sequence[str],
    target: Sequence[str],
    languages: tuple[str, str],
) -> str:
    """Empty unless some target words translate the whole phrase, and nothing else."""
    links = [(i, j) for i, j in lesson.sure_links if is_content_word(target[j], languages[1])]
    own = {j for i, j in links if i in span}
    if not own or not {i for i, _ in links}.issuperset(span):
        return ""
    first, last = min(own), max(own)
    others = content_positions(source, languages[0]).difference(span)
    is_shared = any(first <= j <= last and i in others for i, j in links)
    is_part = any(
        "-" in form for form in (*target[first - 1 : first], *target[last + 1 : last + 2])
    )
    if is_shared or is_part or last - first + 1 > len(own) + _JOINING:
        return ""
    return join_forms(target[first : last + 1])


def _grouped(spellings: Counter[str], lang: str) -> list[Rendering]:
    """Each is named by its shortest spelling, which is mostly the one that a glossary lists."""
    groups: list[Rendering] = []
    for text in sorted(spellings, key=lambda it: (len(it), -spellings[it], it)):
        if same := next((it for it in groups if _is_same(it.text, text, lang)), None):
            same.uses += spellings[text]
        else:
            groups.append(Rendering(text, spellings[text]))
    return sorted(groups, key=lambda it: -it.uses)


def _is_same(one: str, other: str, lang: str) -> bool:
    ours, theirs = ([w for w in it.split() if is_content_word(w, lang)] for it in (one, other))
    same_lemma = morphology(lang).same_lemma
    return len(ours) == len(theirs) and all(
        same_lemma(a, b) or same_stem(a, b) for a, b in zip(ours, theirs, strict=True)
    )
