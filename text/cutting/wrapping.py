"""Tells a line break that only wraps a sentence from one that ends a line.

In doubt it ends a line, so that a list of words or of labels stays a list.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import regex

from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.cutting.blocks import BLOCK_TAGS, LINE_MARKS
from redraft.text.cutting.sentences import STOPS, split_lines
from redraft.text.tokens.tags import match_tags, tag_name
from redraft.text.tokens.token import Span
from redraft.text.tokens.tokenizer import tokenize

_LONG_LINE = 40  # Characters. Text is seldom wrapped more narrowly.
_STOP = regex.escape("".join(sorted(STOPS)))
_HAS_STOP = regex.compile(rf"[{_STOP}](?![\p{{Latin}}\d])")
_ENDS_CLAUSE = regex.compile(rf"(?r)[{_STOP}:;：…][\p{{Pe}}\p{{Pf}}\"'“]*\Z")
_ONE_BREAK = regex.compile(r" ?\r?\n[ \t]*")  # Two spaces before it make a hard one in Markdown.
# A list item, a heading, a table's row, or a command's option or setting.
_NEW_ITEM = regex.compile(
    rf"{LINE_MARKS.pattern}|\(?\w{{1,2}}[.)] |\||--?\w|[\w.\-]++ ?[:=] |[=\-]{{3}}"
)
_WHOLE_LINE = regex.compile(r"^[#|]|\t")
_SOFT_BREAK = regex.compile(r"(?<![ \t])[ \t]*+\r?\n\s*+")


def split_unwrapped(text: str, lang: str) -> list[Span]:
    """The spans of the lines as they were before the text was wrapped."""
    lines = split_lines(text, lang)
    if len(lines) < 2:
        return lines
    in_html = _html_depths(text, lang)
    wraps = _wraps([text[start:end] for start, end in lines], primary(lang))
    spans = lines[:1]
    for ((_, end), line), looks_wrapped in zip(pairwise(lines), wraps, strict=True):
        is_soft = _ONE_BREAK.fullmatch(text, end, line[0]) and not _NEW_ITEM.match(text, *line)
        if is_soft and (looks_wrapped or in_html[end]):
            spans[-1] = spans[-1][0], line[1]
        else:
            spans.append(line)
    return spans


def unwrap(sentence: str, lang: str) -> str:
    """The sentence on one line, but for the breaks inside its protected spans."""
    if "\n" not in sentence:
        return sentence
    return "".join(_SOFT_BREAK.sub(" ", t.space) + t.surface for t in tokenize(sentence, lang))


def _html_depths(text: str, lang: str) -> list[int]:
    """For each offset, how many of HTML's blocks are around it. In one, a break is a space."""
    changes = [0] * (len(text) + 1)
    tokens = tokenize(text, lang) if "</" in text else []
    for opener, closer in match_tags(tokens).items():
        if tag_name(tokens[opener]) in BLOCK_TAGS:
            changes[tokens[opener].start] += 1
            changes[tokens[closer].start] -= 1
    return list(accumulate(changes))


def _wraps(lines: Sequence[str], lang: str) -> Iterator[bool]:
    """For each line but the last, whether its sentence goes on in the next."""
    function_words = language(lang).closed_class
    # For each line, whether it has a stop, or runs on in lower case to a line that has.
    leads_to_stop = [bool(_HAS_STOP.search(line)) for line in lines]
    for n in reversed(range(len(lines) - 1)):
        leads_to_stop[n] |= leads_to_stop[n + 1] and lines[n + 1][0].islower()
    width = max(map(len, lines))
    is_wrapped = False  # Whether the break before this one was.
    for n, (line, following) in enumerate(pairwise(lines)):
        words, next_word = line.split(), following.split()[0]
        # What speaks for a wrap. No one of these is enough.
        is_sentence = is_wrapped or not LINE_MARKS.sub("", line, 1)[:1].islower()
        has_end = leads_to_stop[n + 1]
        dangles = len(words) > 2 and (words[-1] in function_words or line.endswith(","))
        is_long = len(line) >= _LONG_LINE or (dangles and len(words) > 5)
        is_full = is_long and len(line) + len(next_word) >= width - 5

        if _ENDS_CLAUSE.search(line) or _WHOLE_LINE.search(line) or "\t" in following:
            is_wrapped = False
        elif next_word[0].islower():
            is_label = len(words) < (4 if line.endswith(",") else 2)  # Or a letter's greeting.
            is_wrapped = not is_label and is_sentence + has_end + is_long + dangles >= 2
        else:  # A name or a number may go on with a sentence, but `The` begins one.
            begins = next_word.istitle() and next_word.lower() in function_words - {"i"}
            is_caseless = next_word[0].isalpha() and not next_word[0].isupper()
            goes_on = dangles or (is_full and (is_wrapped or is_caseless))
            is_wrapped = has_end and goes_on and not begins
        yield is_wrapped
