"""Model forms: the strings that stand for tokens in the grammar and the language model.

A target form says how it is spaced. `￭,` joins the token before it and `(￭` the one after; a
no-break space stands where the joiner would. Punctuation carries these marks, and a word does
only if no punctuation is there to do it (`￭km`). `￭.￮` is a stop that ends no sentence.
"""

from collections.abc import Iterable, Sequence
from unicodedata import normalize

import regex

from redraft.language.facts import language
from redraft.language.morphology import share_stem
from redraft.language.word_caches import word_cache
from redraft.text.cutting.sentences import STOPS, ends_sentence
from redraft.text.tokens.escapes import spelled
from redraft.text.tokens.patterns import UNSPACED
from redraft.text.tokens.token import INVISIBLE, LAYOUT, WORDS, Kind, Token

JOINER = "\uffed"
CONTINUES = "\uffee"
FIXED_SPACES = "\u00a0\u2007\u2009\u202f"
_MARKS = JOINER + FIXED_SPACES + " "

# No text gives one of these, because a bracket is always a token of its own.
CLASS_FORM = {
    Kind.NUMBER: "⟦number⟧",
    Kind.PLACEHOLDER: "⟦placeholder⟧",
    Kind.ADDRESS: "⟦address⟧",
    Kind.CODE: "⟦code⟧",
    Kind.EMOJI: "⟦emoji⟧",
} | dict.fromkeys((Kind.TAG, Kind.OPEN, Kind.CLOSE, Kind.SYNTAX), "⟦tag⟧")
CLASS_FORMS: tuple[str, ...] = tuple(dict.fromkeys(CLASS_FORM.values()))
LAST_CLASS = len(CLASS_FORMS)  # The highest id among them: every vocabulary begins with them.

QUOTES = frozenset("\"'“”„‟«»‘’‚‹›「」『』")
_FOLDED = str.maketrans(
    dict.fromkeys("“”„‟«»「」", '"')
    | dict.fromkeys("‘’‚‹›『』", "'")
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("أإآٱ", "ا")
    | {"ى": "ي", "…": "..."}
    # The soft hyphen, and Arabic's tatweel and optional vowels.
    | dict.fromkeys("\u00ad\u0640\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652", "")
)
_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_WIDE = regex.compile(r"[[\u3001-\u303f\uff01-\uff65]&&\p{P}]", regex.VERSION1)


@word_cache
def fold(surface: str) -> str:
    """The source form of a word or of punctuation."""
    return normalize("NFC", spelled(surface).casefold()).translate(_FOLDED) or surface


def source_forms(tokens: Sequence[Token], marked: Sequence[str]) -> list[str]:
    """Folded forms. Quotes and hyphens take joiners from the `marked` forms of the tokens,
    since an opening quote is not a closing one, nor a hyphen a dash."""
    forms = [CLASS_FORM.get(token.kind) or fold(token.surface) for token in tokens]
    for index, form in enumerate(forms):
        if form in ('"', "'", "-"):
            before, _, after = split_form(marked[index])
            if before and after and tokens[index].surface in "“‘「『":
                before = ""
            elif before and after and tokens[index].surface in "”’」』":
                after = ""
            forms[index] = JOINER * bool(before) + form + JOINER * bool(after)
    return forms


def marked_forms(tokens: Sequence[Token], lang: str) -> list[str]:
    """Target forms, in the case in which they were written. `lang` is a primary subtag."""
    forms = [CLASS_FORM.get(token.kind) or spelled(token.surface) for token in tokens]
    leans_left = False  # Whether the run of punctuation that we are in joins backwards.
    word = Kind.WORD
    for index, token in enumerate(tokens):
        if token.space == " " and token.kind is word and token.surface < "\u0e00":
            continue  # By far the commonest case: an ordinary word after an ordinary space.
        if token.surface in STOPS and not ends_sentence(tokens, index, lang):
            forms[index] += CONTINUES
        mark = _mark(tokens[index - 1], token) if index else ""
        if index and token.space == " " and language(lang).spaces:
            # Thai has no spaces between words, but has them between clauses.
            mark = " " * (is_unspaced(tokens[index - 1].surface) and is_unspaced(token.surface))
        if token.kind is Kind.PUNCTUATION and not (
            mark and tokens[index - 1].kind is Kind.PUNCTUATION
        ):
            leans_left = bool(mark) or not _run_touches_next(tokens, index)
        if not mark:
            continue
        carrier = _carrier(tokens[index - 1], token, mark, leans_left)
        if carrier is token:
            forms[index] = mark + forms[index]
        elif carrier:
            forms[index - 1] += mark
    return forms


@word_cache
def split_form(form: str) -> tuple[str, str, str]:
    """The mark before a target form, its text, and the mark after it."""
    before = form[0] if form[0] in _MARKS else ""
    after = form[-1] if form[-1] in _MARKS else ""
    return before, form[len(before) : len(form) - len(after)].removesuffix(CONTINUES), after


def content_positions(forms: Iterable[str], lang: str) -> set[int]:
    return {n for n, form in enumerate(forms) if is_content_word(form, lang)}


def join_forms(forms: Iterable[str]) -> str:
    """Target forms as text, spaced as their marks say."""
    text, owed = "", ""
    for before, word, after in map(split_form, forms):
        space = before or owed or (default_space(text, word, "") if text else "")
        text += (space.replace(JOINER, "") if text else "") + word
        owed = after
    return text


def default_space(left: str, right: str, between_scripts: str) -> str:
    """The space between two texts when neither form has a mark."""
    last, first = left[-1:], right[:1]
    if last < "\u0e00" and first < "\u0e00":
        return " "
    if _WIDE.match(last) or _WIDE.match(first):
        return ""
    return (" ", between_scripts, "")[is_unspaced(last) + is_unspaced(first)]


def is_unspaced(character: str) -> bool:
    return _UNSPACED.match(character) is not None


def _mark(left: Token, right: Token) -> str:
    """What has to be recorded of the space between two tokens."""
    space = right.space.strip(INVISIBLE)
    if space:
        if len(space) == 1 and space in FIXED_SPACES:
            return space
        return ""
    if left.kind is Kind.PUNCTUATION or right.kind is Kind.PUNCTUATION:
        return JOINER
    return JOINER if default_space(left.surface, right.surface, "") else ""


def _run_touches_next(tokens: Sequence[Token], index: int) -> bool:
    """Whether the run of punctuation that starts at `index` is joined to what follows it."""
    for after in range(index + 1, len(tokens)):
        if not _mark(tokens[after - 1], tokens[after]):
            return False
        if tokens[after].kind is not Kind.PUNCTUATION:
            return True
    return False


def _carrier(left: Token, right: Token, mark: str, leans_left: bool) -> Token | None:
    """Which of two neighbours takes the mark for the space between them."""
    if _WIDE.match(left.surface) or _WIDE.match(right.surface):
        return None
    if right.kind is Kind.PUNCTUATION:
        return left if left.kind is Kind.PUNCTUATION and not leans_left else right
    if left.kind is Kind.PUNCTUATION:
        return None if right.kind in LAYOUT and leans_left and mark == JOINER else left
    if left.kind in LAYOUT or right.kind in LAYOUT:
        return None
    if left.kind is not Kind.PREFIX and right.kind in WORDS:
        return right
    return left if left.kind in WORDS else None


@word_cache
def is_content_word(form: str, lang: str) -> bool:
    word = split_form(form)[1].lower()
    if not word[:1].isalpha() or word in language(lang).closed_class:
        return False
    # Without a list of function words, length is all there is to go by.
    return len(word) >= (2 if is_unspaced(word[0]) or language(lang).closed_class else 3)


@word_cache
def same_stem(one: str, other: str) -> bool:
    """Whether two forms differ by no more than an ending."""
    return share_stem(split_form(one)[1], split_form(other)[1])
