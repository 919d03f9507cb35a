"""What a workspace wants of one sentence's translation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redraft.engine.model.folder import Model
from redraft.engine.settings import Settings
from redraft.grammar.rules import Span
from redraft.language.facts import language
from redraft.memory.corrections import Correction, Corrections
from redraft.memory.glossary import TermHit
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.store.records import Context
from redraft.text.preparing.source import Source
from redraft.text.words.address import Address
from redraft.text.words.forms import is_content_word, split_form
from redraft.text.words.morphology import is_verbal, morphology

_MOST_SIBLINGS = 12  # The forms of a source word whose corrections count for it.
AS_PLURAL = ("el", "en", "er", "s", "x")  # A noun that ends so is often its own plural.


@dataclass(frozen=True, slots=True)
class Wish:
    """Some source words are to become `target`, in whatever form the sentence needs."""

    span: Span
    target: str
    variants: tuple[str, ...] = ()  # Other targets that are as good.
    rejected: tuple[str, ...] = ()  # Words that a translator replaced with it.
    postedits: tuple[str, ...] = ()  # The ids of those that taught it. A term has none.
    inflected: bool = False  # Whether the source has another form than the one that was taught.
    plural: bool = False  # Whether its last source word is not a lemma, as a plural noun is not.
    verbatim: bool = False  # Whether the target is a name, which takes no ending.
    # The target as its latest post-edits have it, with the words before.
    uses: tuple[str, ...] = ()
    keeps_article: bool = False  # Whether the translator left the word before it as it was.
    is_firm: bool = True  # If not, it replaces only the words that were rejected.
    is_chance: bool = False  # If so, it is too doubtful to change an outside draft.
    confirmed: bool = False  # Whether it is a habit, and not an edit made for its own sake.

    @property
    def is_term(self) -> bool:
        return not self.postedits

    def form_after(self, word: str) -> str | None:
        """The form that a post-edit has after the same word, if one has."""
        pairs = (use.split()[-2:] for use in self.uses)
        return next((form for before, form in pairs if before.lower() == word.lower()), None)


@dataclass(frozen=True, slots=True)
class Wishes:
    words: tuple[Wish, ...] = ()
    forbidden: tuple[str, ...] = ()
    address: Address | None = None
    address_postedits: tuple[str, ...] = ()  # Those that it was learned from.

    def __bool__(self) -> bool:
        return bool(self.words or self.forbidden or self.address is not None)


def find_wishes(
    source: Source,
    model: Model,
    workspace: Workspace,
    context: Context,
    settings: Settings,
    address: Address | None = None,
) -> Wishes:
    """A term outranks a correction. A request's `address` outranks a preference, and that habit."""
    words = [
        replace(_from_term(hit, source), plural=_ends_in_plural(hit.span, source))
        for hit in workspace.glossary.find(source)
    ]
    forbidden = tuple(term.target for term in workspace.glossary.forbidden(source))
    teachers: tuple[str, ...] = ()
    if address is None and (preferred := workspace.preferences.get("address")):
        address = Address[preferred.upper()]
    if settings.corrections and workspace.by_id:
        taken = {i for wish in words for i in range(*wish.span)}
        contains = morphology(model.target_lang).contains
        for wish in _from_corrections(source, model, workspace, context):
            is_forbidden = any(contains(wish.target, each) for each in forbidden)
            if taken.isdisjoint(range(*wish.span)) and not is_forbidden:
                taken.update(range(*wish.span))
                words.append(wish)
        if address is None and (habit := workspace.addressing.find(context)):
            address, teachers = habit[0], tuple(s.postedit.id for s in reversed(habit[1]))
    return Wishes(tuple(sorted(words, key=lambda wish: wish.span)), forbidden, address, teachers)


def is_plural(form: str, lang: str) -> bool:
    """Of a case-folded word. Any other ending counts too, as a noun cannot be told from a verb."""
    words = morphology(lang)
    spellings = (form, form.title()) if language(words.lang).capital_nouns else (form,)
    return all(words.noun_base(each) != each for each in spellings)


def _ends_in_plural(span: Span, source: Source) -> bool:
    return is_plural(source.forms[span[1] - 1], source.lang)


def _from_term(hit: TermHit, source: Source) -> Wish:
    (start, end), term = hit.span, hit.term
    if hit.rule.target == source.copies[start:end]:
        written = source.text[source.spans[start][0] : source.spans[end - 1][1]]
        return Wish(hit.span, written, verbatim=term.untranslatable or not written.islower())
    target = term.target
    if split_form(hit.rule.target[0])[1].islower():  # The glossary's capital was a heading's.
        target = target[0].lower() + target[1:]
    return Wish(
        hit.span, target, term.variants, inflected=hit.inflected, verbatim=term.untranslatable
    )


def _from_corrections(
    source: Source, model: Model, workspace: Workspace, context: Context
) -> Iterator[Wish]:
    """Of a word's forms, the one with the nearest and newest use speaks for all."""
    vocabulary = Vocabulary(workspace.vocabulary)
    words, forms_of = vocabulary.encode(source.forms), morphology(source.lang).forms
    corrections = Corrections(words, workspace, context, model.languages)
    for i, (word, form) in enumerate(zip(words, source.forms, strict=True)):
        if not is_content_word(form, source.lang):
            continue
        siblings = filter(None, map(vocabulary.find, forms_of(form)[:_MOST_SIBLINGS]))
        used = sorted(
            (age, other != word, other) for other in siblings if (age := corrections.newest(other))
        )
        found = _deciding(word, [other for *_, other in used], corrections)
        if not found or not (span := _span(i, found.word, corrections.phrase(found.word), words)):
            continue
        # Where changes seldom recur, another verb or adverb is mere variety, and fits badly.
        if not (found.is_firm or found.is_noun):
            continue
        wish = _from_correction(found, span, vocabulary, model.target_lang)
        # Only a singular's article tells its gender.
        singular = (w for *_, w in used if not is_plural(vocabulary.decode([w])[0], source.lang))
        uses = (use for other in singular for use in corrections.uses(other, found.targets[0]))
        texts = tuple(" ".join(_texts(use, vocabulary)) for use in uses)
        inflected = found.word != word
        # A plural may have been given a singular, as `instructions` is given `Anleitung`.
        is_collective = not inflected and _is_singular(found, vocabulary, model.target_lang)
        yield replace(
            wish,
            inflected=inflected,
            plural=_ends_in_plural(span, source) and not is_collective,
            is_firm=wish.is_firm and not (inflected and is_verbal(form, source.lang)),
            uses=texts,
            keeps_article=_keeps_article(texts, wish.rejected, found.lesson.postedit.mt),
        )


def _deciding(word: int, siblings: Sequence[int], corrections: Corrections) -> Correction | None:
    """The siblings come nearest and newest first. A newer use of the word itself must agree."""
    for n, other in enumerate(siblings):
        if found := corrections.correction(other) or corrections.habit(other):
            is_overruled = word in siblings[:n] and not corrections.uses(word, found.targets[0])
            return None if is_overruled else found
    return None


def _is_singular(correction: Correction, vocabulary: Vocabulary, lang: str) -> bool:
    """Whether the translator wrote one word, in a form that cannot be a plural."""
    (noun, *rest), words = _texts(correction.targets, vocabulary), morphology(lang)
    is_lemma = bool(words.lemmas(noun)) and words.noun_base(noun) == noun
    return is_lemma and not rest and not noun.endswith((*AS_PLURAL, "e"))


def _keeps_article(uses: Sequence[str], rejected: Sequence[str], mt: str | None) -> bool:
    shown = f" {mt or ''}".lower()
    before = [use.split()[-2] for use in uses[:1]]
    return any(f" {article} {old}".lower() in shown for article in before for old in rejected)


def _span(i: int, word: int, phrase: Sequence[int], words: Sequence[int]) -> Span | None:
    """A compound is wished for only where all of its source words stand together again."""
    start = i - phrase.index(word)
    here = [*words[max(start, 0) : i], word, *words[i + 1 : start + len(phrase)]]
    return (start, start + len(phrase)) if here == list(phrase) else None


def _from_correction(correction: Correction, span: Span, vocabulary: Vocabulary, lang: str) -> Wish:
    targets, rejected = (
        _texts(each, vocabulary) for each in (correction.targets, correction.rejected)
    )
    words = morphology(lang)
    base = words.base if language(words.lang).capital_nouns else words.noun_base
    is_new_ending = any(words.same_lemma(old, targets[0]) for old in rejected)
    return Wish(
        span,
        " ".join(targets) if len(targets) > 1 or is_new_ending else base(targets[0]),
        rejected=tuple(rejected),
        postedits=tuple(lesson.postedit.id for lesson in correction.teachers),
        is_firm=correction.is_firm,
        is_chance=correction.is_chance,
        confirmed=correction.is_habit,
    )


def _texts(words: Sequence[int], vocabulary: Vocabulary) -> list[str]:
    return [split_form(form)[1] for form in vocabulary.decode(words)]
