"""Markup whose content is not to be translated, and so is one token with it."""

from collections import defaultdict

import regex

from redraft.text.tokens.token import Kind, Region

# In these a `<` opens no tag, so they end at the first closing tag of their own.
_RAW_TEXT = ("script", "style")
_KINDS = {"code": Kind.CODE, "pre": Kind.TAG, "xliff:g": Kind.PLACEHOLDER}

_MARKUP = regex.compile(
    r"""
        < (?P<closes> /?+ ) (?P<name> [A-Za-z][\w:\-]*+ ) (?P<attributes> \s[^<>]*+ )?+ (?<!/) >
      | (?P<comment> <!-- )
      | ^ \ {0,3}+ (?P<fence> ``` | ~~~ ) `*+ [^`\n]*+ \n
      | `[^`\n]++`
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_NO_TRANSLATE = regex.compile(
    r"""
        \s (?: its: )?+ translate \s*+=\s*+ \\?+ ["']?+ no \b
      | \s class \s*+=\s*+ \\?+ (?: ["'] [^"'=]*? )?? (?<![\w\-]) notranslate (?![\w\-])
      | \s mtype \s*+=\s*+ ["'] protected \b
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_ENDS = {name: regex.compile(rf"(?i)</{name}\s*+>") for name in _RAW_TEXT} | {
    "<!--": regex.compile("-->"),
    "```": regex.compile(r"(?m)^ {0,3}```++"),
    "~~~": regex.compile(r"(?m)^ {0,3}~~~++"),
}


def find_verbatim(text: str) -> list[Region]:
    """Scripts, styles, comments, code, and elements marked `translate="no"`: the outermost."""
    found: list[Region] = []
    opened: dict[str, list[tuple[int, Kind | None]]] = defaultdict(list)
    ends = dict(_ENDS)
    position = 0
    while markup := _MARKUP.search(text, position):
        position = markup.end()
        name = (markup["name"] or markup["comment"] or (markup["fence"] or "")[:3]).lower()
        if markup["closes"]:
            start, kind = opened[name].pop() if opened[name] else (0, None)
        elif name in ends:
            if not (end := ends[name].search(text, position)):
                del ends[name]  # No later one has an end either.
                continue
            start = markup.start("fence" if markup["fence"] else 0)
            kind, position = Kind.TAG, end.end()
        else:
            is_marked = _NO_TRANSLATE.search(markup["attributes"] or "")
            opened[name].append(
                (markup.start(), Kind.PLACEHOLDER if is_marked else _KINDS.get(name))
            )
            continue
        if kind:
            while found and found[-1].start > start:
                found.pop()
            if not found or found[-1].end <= start:
                found.append(Region(start, position, kind))
    return found
