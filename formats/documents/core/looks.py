"""How the tags of HTML look. Subtitles and Android have borrowed them."""

LOOKS = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em", "cite", "dfn"], "italic"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **dict.fromkeys(["s", "strike", "del"], "strike"),
    **{"a": "link", "sup": "superscript", "sub": "subscript"},
}
