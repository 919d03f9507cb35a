"""What a language's file in `inflection/` says of its word forms and of address.

`docs/languages.md` explains the tables with examples. A list of words is one string with spaces.
"""

from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct, toml

from redraft.language.features import Part
from redraft.language.tags import primary

_FOLDER = Path(__file__).with_name("inflection")

Role = Literal["subject", "object", "stressed", "reflexive", "possessive", "other"]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ParadigmTable(_Table, frozen=True):
    """Each line has an entry for each cell. A part of speech may have several such tables."""

    part: Part
    cells: str  # The features of each.
    words: str = ""  # The lines of words that are listed in full, or of their endings.
    stems: str = "-"  # What those endings are joined to.
    irregular: str = ""  # The lines of endings that hold for any lemma which they match.
    classes: str = ""  # The lines among which the dictionary chooses. The last is the default.
    alternations: str = ""  # How a stem may change, as in `a>ä`.


class Liaison(_Table, frozen=True):
    before: str  # A pattern for the start of the next word.
    forms: dict[str, str]  # What each word then becomes.


class AddressTable(_Table, frozen=True):
    # Each pair has the formal value first.
    persons: tuple[str, str]  # The features of a verb whose subject is the reader.
    pronouns: dict[Role, str]  # Pairs such as `Sie:du`, or `votre:ta:f` with a noun's features.
    ambiguous: str = ""  # Those that may also mean someone else.
    fixed: tuple[str, ...] = ()  # Expressions that hold such a pronoun, and address no one.
    please: str = ""  # A formal auxiliary of commands, which has no informal counterpart.
    experiencers: str = ""  # Verbs that translate "you like" as "it pleases you", as lemmas.
    inverted: str = ""  # The features of a verb before its informal subject, if they differ.
    prohibition: str = ""  # Those of an informal command after a negation, if they differ.
    drops_subject: bool = False  # Whether a verb alone may say "you".
    commands_have_subject: bool = False  # Whether a formal command is followed by its subject.


class SourceTable(_Table, frozen=True):
    """How a sentence that is to be translated speaks of its reader."""

    you: str = ""
    your: str = ""
    others: str = ""  # Pronouns of the third person.
    auxiliaries: str = ""
    between: str = ""  # Words that may stand between a subject and its verb.
    before_commands: str = ""


class Tables(_Table, frozen=True):
    # The dictionary of forms.
    dictionary: str = ""  # simplemma's code for the language, if it differs.
    misfiled: dict[str, str] = {}  # Forms that it files under a rare word, with their lemmas.
    plural_endings: str = ""  # It may lack such a plural, or file it on its own.
    verbal_endings: str = ""  # Only a verb ends so.
    printed: dict[str, str] = {}  # Letters whose marks ordinary print leaves out, and what it has.

    # Words that are made of others.
    links: str = "-"  # What may join the parts of a compound.
    usual_links: dict[str, str] = {}  # For each, the endings of the nouns that always take it.
    clipped: str = ""  # What a noun may lose at the start of a compound.
    suffixes: str = ""  # They pass for the last part of a compound, and are none.
    infinitive: str = ""  # The ending that a verb loses there.
    verb_prefixes: str = ""  # They make new verbs, which inflect as the old ones do.
    particles: str = ""  # The first parts of verbs that come apart, as in `schalte es aus`.
    participle_infix: str = ""  # It shows any other such part, as in `bereitgestellt`.
    infinitive_marker: str = ""  # The word for "to", which goes between a particle and its verb.
    joins_marker: bool = False  # Whether those three are then written as one.
    before_enclitics: dict[str, str] = {}  # What an ending becomes before a joined pronoun.
    marks_stress: bool = False  # Whether joined pronouns bring an accent to their verb.

    # Inflection.
    library: Literal["", "pymorphy3"] = ""  # A lexicon that stands in for the paradigms.
    paradigms: tuple[ParadigmTable, ...] = ()
    genders: dict[str, str] = {}  # For each gender, nouns, and endings such as `-ung`.
    probes: dict[str, str] = {}  # For each gender, a text in which only such a noun reads well.
    contractions: dict[str, str] = {}  # A preposition and an article that are written as one.
    liaisons: tuple[Liaison, ...] = ()

    # Word order.
    adjectives_follow: bool = False  # Whether an adjective may come right after its noun.
    free_order: bool = False  # Whether a subject may stand anywhere in its clause.
    verb_last: bool = False  # Whether a subordinate clause ends with its verb.
    prepositions: dict[str, str] = {}  # By the cases that they take, or under "" for any.
    conjunctions: str = ""  # Those such as "and" and "or".
    partitives: str = ""  # The "one" of "one of the files", in sets of the genders m, f and n.
    after_partitives: str = ""  # Its "of", also joined to an article. `-` is a bare genitive.
    subjects: str = ""  # The personal pronouns that are never objects.
    copulas: str = ""  # Verbs such as "be", as lemmas.
    perfect: str = ""  # Auxiliaries after which a participle agrees with nothing, as lemmas.

    address: AddressTable | None = None
    source: SourceTable = SourceTable()


def tables(lang: str) -> Tables:
    """All are empty for a language that has no file."""
    return _load(primary(lang))


def described() -> list[str]:
    """The languages that have a file."""
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def listed(text: str) -> tuple[str, ...]:
    """The words of a list, in which `-` stands for the empty one."""
    return tuple("" if word == "-" else word for word in text.split())


@cache
def _load(code: str) -> Tables:
    if code not in described():
        return Tables()
    return toml.decode((_FOLDER / f"{code}.toml").read_bytes(), type=Tables)
