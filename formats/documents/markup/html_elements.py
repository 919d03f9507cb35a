"""What HTML's elements mean for translation."""

from redraft.formats.documents.core.looks import LOOKS
from redraft.formats.documents.markup.html_tokens import Token


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = _names("area base br col embed hr img input link meta param source track wbr")
PROGRAM_CODE = _names("code kbd samp tt var math")
READINGS = _names("rp rt rtc")  # How the words in a <ruby> are spoken.
SVG_TEXT = _names("text title desc")
UNTRANSLATED = PROGRAM_CODE | _names("pre script style svg xmp") | READINGS
INLINE = {*LOOKS, *PROGRAM_CODE, *READINGS} | _names(
    "abbr acronym bdi bdo big br data font img input label mark nobr picture q rb ruby small "
    "source span svg time wbr"
)
# The elements whose end tag may be left out, by the start tags that then end them.
_BLOCKS = "address article aside blockquote div dl fieldset footer form h1 h2 h3 h4 h5 h6 header hr"
ENDED_BY = {
    "p": _names(f"{_BLOCKS} main nav ol p pre section table ul li dd dt td th tr"),
    "li": _names("li"),
    "option": _names("option optgroup"),
    "tr": _names("tr tbody tfoot"),
    **dict.fromkeys(["rb", "rp", "rt"], _names("rb rp rt rtc")),
    "head": _names("body"),
    **dict.fromkeys(["dd", "dt"], _names("dd dt")),
    **dict.fromkeys(["td", "th"], _names("td th tr tbody tfoot")),
}
_DESCRIPTIONS = _names(
    "description keywords og:title og:description twitter:title twitter:description"
)


def is_translated(token: Token, inherited: bool) -> bool:
    """Whether the attributes of an element are, given whether the text around it is."""
    stated = token.attributes.get("translate")
    if stated is not None and stated.lower() in ("", "yes", "no"):
        return stated.lower() != "no"
    return inherited and "notranslate" not in token.attributes.get("class", "").split()


def shown_attributes(token: Token) -> list[str]:
    """Those that a reader gets to see or to hear."""
    attributes = token.attributes
    names = ["alt", "title", "placeholder", "aria-label", "aria-description"]
    if token.name in ("link", "style"):  # Their `title` names a set of style sheets.
        return []
    if token.name in ("optgroup", "option", "track"):
        names.append("label")
    if token.name == "input" and attributes.get("type", "").lower() in (
        "button",
        "reset",
        "submit",
    ):
        names.append("value")
    if (
        token.name == "meta"
        and attributes.get("name", attributes.get("property", "")).lower() in _DESCRIPTIONS
    ):
        names.append("content")
    return [name for name in names if attributes.get(name)]
