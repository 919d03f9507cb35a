import pytest

from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.rendering.render import render
from redraft.text.words.case import Truecaser

GERMAN = ("It costs 1,234.50 at 9:30", "Es kostet 1.234,50 um 9.30")


@pytest.mark.parametrize(
    ("lang", "learned", "text", "expected"),
    [
        ("en", GERMAN, "pay 7,000,000.25 or 0.125 by 10:45", "pay 7.000.000,25 or 0,125 by 10.45"),
        ("en", GERMAN, "pay 1.686 or USD 2.50", "pay 1,686 or USD 2,50"),
        ("en", GERMAN, "Total 472.91 €", "Total 472,91 €"),
        ("en", GERMAN, "Total 472,91 €", None),
        ("en", GERMAN, "version 3.5, Python 3.11, 1.2.3, 25.12.2024, 192.168.100.200", None),
        ("en", GERMAN, "3.2 Setup at 5.30pm", None),
        ("en", ("add 2.5", "nimm 2,5"), "pay 1,234.5", "pay 1.234,5"),
        ("en", ("add 2,500", "nimm 2.500"), "pay 1,234.5", "pay 1.234,5"),
        ("en", ("add 2,500", "nimm 2\u202f500"), "pay 10,000", "pay 10\u202f000"),
        ("en", ("version 2.5", "Version 2,5"), "pay 1.5", None),
        ("de", ("nimm 2.500,5", "add 2,500.5"), "je 1.686 und 1,686", "je 1,686 und 1.686"),
        ("de", ("nimm 2.500,5", "add 2,500.5"), "192.168.100.200 und 3.11", None),
        ("ar", ("١٢", "12"), "٣٤", "34"),
    ],
)
def test_separators_follow_what_was_learned(lang, learned, text, expected):
    separators = make_pair(Source(learned[0], lang), learned[1], "nl", Truecaser()).separators
    source = Source(text, lang)
    links = [(i, i) for i in range(len(source.tokens))]
    assert render(source, source.copies, links, "nl", separators).text == (expected or text)
