"""What a workspace wants of one sentence's translation."""

from dataclasses import dataclass

from redraft.engine.settings import Settings
from redraft.grammar.rules import Span
from redraft.language.address import Address
from redraft.language.categories import GENDERS, PARTS
from redraft.language.facts import language
from redraft.language.features import ANY, Features, Part, features
from redraft.language.morphology import morphology
from redraft.memory.glossary import TermHit
from redraft.memory.workspace import Workspace
from redraft.store.records import Context, Term
from redraft.text.preparing.source import Source
from redraft.text.preparing.terms import bare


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
    part: Part | None = None  # Of speech, if a termbase has said so.
    features: Features = ANY  # The gender and the number that the target is known to have.
    taught: str = ""  # The form that a translator wrote in a like place, if one did.

    @property
    def is_term(self) -> bool:
        return not self.postedits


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
    workspace: Workspace,
    context: Context,
    settings: Settings,
    address: Address | None = None,
) -> Wishes:
    """The terms and the address. A request's `address` outranks a preference, and that habit."""
    words = [_from_term(hit, source) for hit in workspace.glossary.find(source, context.domain)]
    forbidden = tuple(term.target for term in workspace.glossary.forbidden(source))
    teachers: tuple[str, ...] = ()
    if address is None and (preferred := workspace.preferences.get("address")):
        address = Address[preferred.upper()]
    is_open = address is None and settings.corrections
    if is_open and (habit := workspace.addressing.find(context, workspace.habits.is_consistent())):
        address, teachers = habit[0], tuple(s.postedit.id for s in reversed(habit[1]))
    return Wishes(tuple(sorted(words, key=lambda wish: wish.span)), forbidden, address, teachers)


def is_plural(form: str, lang: str) -> bool:
    """Of a case-folded word. Any other ending counts too, as a noun cannot be told from a verb."""
    words = morphology(lang)
    spellings = (form, form.title()) if language(words.lang).capital_nouns else (form,)
    return all(words.noun_base(each) != each for each in spellings)


def _from_term(hit: TermHit, source: Source) -> Wish:
    (start, end), term = hit.span, hit.term
    target = bare(term.target, term.target_lang)
    is_kept = term.untranslatable or (term.source == target and not target.islower())
    if is_kept:
        target = source.text[source.spans[start][0] : source.spans[end - 1][1]]
    elif _is_heading(term):
        target = target[0].lower() + target[1:]
    others = (it for sense in hit.senses for it in (sense.target, *sense.variants))
    variants = dict.fromkeys(bare(it, term.target_lang) for it in others if it != term.target)
    return Wish(
        hit.span,
        target,
        tuple(variants),
        inflected=hit.inflected,
        plural=is_plural(source.forms[end - 1], source.lang),
        verbatim=is_kept or term.part_of_speech == "PROPN",
        part=PARTS.get(term.part_of_speech),
        features=features(GENDERS[term.gender]),
    )


def _is_heading(term: Term) -> bool:
    """Whether the target has a capital only because glossaries are often written so."""
    if language(term.target_lang).capital_nouns or term.part_of_speech == "PROPN":
        return False
    is_alike = term.source[0].isupper() and term.source.lower() != term.target.lower()
    first = term.target.split()[0].lower()
    is_listed = first == term.source or morphology(term.target_lang).dictionary.lemma(first)
    is_common = term.source.islower() and is_listed
    return term.target[1:].islower() and bool(is_alike or is_common)
