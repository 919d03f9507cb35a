"""Whether a translation has its source's tags and placeholders: all, whole and in order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from redraft.formats.documents.strings.properties import UNDOUBLED
from redraft.language.plurals import cldr_numbers
from redraft.projects.checks.counts import counts_of_messages, is_count, without_count
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import Pair
from redraft.projects.checks.printf import is_conversion, renumbering
from redraft.projects.checks.tagged import BY_NUMBER, is_escape

# Markup, printf and brace placeholders, as a match from another segment may bring them along.
_TAG_LIKE = re.compile(r"</?[a-zA-Z][^<>]*>|(?<!\d)%(?:\d+\$|\(\w+\))?[sdif]\b|\{\{\w+\}\}|\{\w+\}")
_QT_LIKE = re.compile(r"%\d++(?!\$)")
_NAME = re.compile(r"</?([^\s/>]+)")
_OPENING_CODE = re.compile(r'<(g_*) id="\d+">')
_CODE = re.compile(r'(<[gx]_* id="\d+"/?>|</g_*>)')
_MESSAGE = re.compile(r"\{\s*\w+\s*,")
_CHOICE = re.compile(r",\s*(?:select|choice)\s*,")
# ICU needs the apostrophe just before the brace. Programs that number theirs seldom use ICU.
_QUOTED = re.compile(r"(?<=[^\W\d_])'(\{[^\W\d]\w*\})")
_QUOTED_IN_JAVA = re.compile(r"\A[^']*(?:'[^'{]*'[^']*)*?'[^'{]*(\{\d+[^{}]*\})")
_SHOWN = 40  # Characters.
_IS_MARKUP = re.compile(r"<(?!%)|&lt;|[*_~\]]|!?\[$")


def check_tags(pair: Pair) -> Iterator[Fault]:
    if not pair.source.text:
        return
    if pair.target.tagged.messages < pair.source.tagged.messages and not _needs_no_plural(pair):
        yield Fault("placeholders", "The braces or keywords of a plural or choice are broken.")
    yield from _count_and_order(pair)
    rest, foreign = pair.target.prose, _foreign(pair)
    for tag in foreign:
        rest = rest.replace(tag, "", 1)
        if not _is_added_count(tag, foreign, pair):
            yield _fault(tag, "is not in the source")
    yield from _stray_characters(pair.source.prose, rest, pair.tags)
    yield from _quoted_placeholders(pair)


def _needs_no_plural(pair: Pair) -> bool:
    """A language with one form for all numbers may write a plain text for a plural message."""
    is_plain = not _MESSAGE.search(pair.target.text) and not _CHOICE.search(pair.source.text)
    return is_plain and len(cldr_numbers(pair.target.lang)) == 1


def _is_added_count(tag: str, foreign: Sequence[str], pair: Pair) -> bool:
    """The program gives every form the number, whether or not the source's shows it."""
    if tag in counts_of_messages(pair.source.text):
        return True
    is_spare = len(foreign) == 1 and not any(map(is_count, pair.tags))
    return pair.number is not None and is_spare and (is_count(tag) or tag.startswith("<x"))


def _quoted_placeholders(pair: Pair) -> Iterator[Fault]:
    """In ICU and MessageFormat an apostrophe starts a quotation, in which nothing is filled in."""
    is_java = UNDOUBLED in pair.note and "'" not in pair.source.text
    found = (_QUOTED_IN_JAVA if is_java else _QUOTED).search(pair.target.text.replace("''", ""))
    if found and found[1] in pair.tags and f"'{found[1]}" not in pair.source.text:
        advice = f"In ICU and MessageFormat, the ' before {found[1]} disables it. Write ’."
        yield Fault("placeholders", advice, found[1])


def _fault(tag: str, what: str) -> Fault:
    shown = tag if tag.isprintable() else ascii(tag)[1:-1]
    return Fault(
        "tags" if _IS_MARKUP.match(tag) else "placeholders", f"The tag {shown} {what}.", tag
    )


def _count_and_order(pair: Pair) -> list[Fault]:
    """Order is judged once all tags are there, and no more strictly than the source keeps it."""
    wanted, found = ([t for t in tags if not is_escape(t)] for tags in pair.target.tagged[:2])
    if wanted == found:
        return []
    if pair.has_branches:  # A language may have more plural forms or fewer, each with its own tags.
        counts = counts_of_messages(pair.source.text + pair.target.text)
        shown = counts if any(count in pair.target.text for count in counts) else ()
        return [_fault(tag, "is missing") for tag in wanted if tag not in (*found, *shown)]
    wanted = list(without_count(pair, wanted, found))
    stock, used = Counter(wanted), Counter(found)
    if stock != used:
        return [
            *_missing(stock - used, pair.source.text),
            *(_fault(tag, "is there too often") for tag in used - stock),
        ]
    faults = [_fault(t, "is out of order") for t in _stray_closers(found) - _stray_closers(wanted)]
    if mended := " … ".join(renumbering(found, wanted)):
        advice = f"The placeholders are filled in order. To move them, write {mended}."
        faults.append(Fault("placeholders", advice))
    return faults


def _missing(tags: Counter[str], source: str) -> Iterator[Fault]:
    """The editor shows a document's pair of codes as formatting, so a lost pair is named so."""
    for tag in list(tags):
        opening = _OPENING_CODE.fullmatch(tag)
        if opening and tags[closing := f"</{opening[1]}>"] and (words := _within(tag, source)):
            tags.subtract([tag, closing])
            yield Fault("tags", f"The formatting of “{words}” is missing.", tag)
    yield from (_fault(tag, "is missing") for tag in +tags)


def _within(opening: str, source: str) -> str:
    """The start of the text that a code formats."""
    text, depth = "", 1
    for n, part in enumerate(_CODE.split(source.partition(opening)[2])):
        if n % 2 == 0:
            text += part
        elif not (depth := depth + part.startswith("<g") - part.startswith("</")):
            break
    return text.strip() if len(text) <= _SHOWN else f"{text[:_SHOWN].strip()}…"


def _stray_closers(tags: Sequence[str]) -> Counter[str]:
    """The closing tags that do not close the innermost open element."""
    named = [(tag, found[1].lower()) for tag in tags if (found := _NAME.match(tag))]
    paired = {name for tag, name in named if tag.startswith("</")}
    opened: list[str] = []
    stray: Counter[str] = Counter()
    for tag, name in named:
        if name not in paired or tag.endswith("/>"):
            continue
        if not tag.startswith("</"):
            opened.append(name)
        elif opened[-1:] == [name]:
            opened.pop()
        else:
            stray[tag] += 1
    return stray


def _foreign(pair: Pair) -> list[str]:
    source, target = pair.source.prose, pair.target.prose
    found = _TAG_LIKE.findall(target)
    if any(map(BY_NUMBER.fullmatch, pair.tags)):
        found += _QT_LIKE.findall(target)
    # Where the source has words in braces or in angle brackets, their translations are no tags.
    return [t for t in found if t not in source and not (t[0] in "{<" and t[0] in source)]


def _stray_characters(source: str, target: str, tags: Sequence[str]) -> Iterator[Fault]:
    """Those that a program would take for the start or the end of a placeholder."""
    if any(map(is_conversion, tags)) and target.count("%") > source.count("%"):
        yield Fault("placeholders", "A % belongs to no placeholder. For a per cent sign, write %%.")
    ours, theirs = ((text.count("{"), text.count("}")) for text in (target, source))
    # A message may gain branches, so there the braces need only pair up.
    if ours[0] - ours[1] != theirs[0] - theirs[1] or (any(ours) and not any(theirs)):
        yield Fault("placeholders", "A brace belongs to no placeholder.")
