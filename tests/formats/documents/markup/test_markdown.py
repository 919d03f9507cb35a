import pytest

from redraft.text.errors import InputError
from tests.formats.documents.translating import sources, translated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Title #\n\nOther\n=====\n", "# TITLE #\n\nOTHER\n=====\n"),
        ("```sh\nmake install\n```\n\n    indented\n\n$$\nx\n$$\n", None),
        (
            "> - One\r\n>   text.\r\n>   Two  \r\n>   lines\r\n",
            "> - ONE TEXT.\r\n>   TWO  \r\n>   LINES\r\n",
        ),
        ("Run `a b`, __now__ or <https://a.org>.", "RUN `a b`, __NOW__ OR <https://a.org>."),
        ('[Go](/a_b "Tip") ![A cat](c.png)', '[GO](/a_b "TIP") ![A CAT](c.png)'),
        ("See [docs].\n\n[docs]: /d 'Tip'\n", 'SEE [DOCS][docs].\n\n[docs]: /d "TIP"\n'),
        ("| a | a |\n|---|:-:|\n| b \\| c | `d` |\n", "| A | A |\n|---|:-:|\n| B \\| C | `d` |\n"),
        ("---\ntitle: Hi\nlayout: post\n---\nText", "---\ntitle: HI\nlayout: post\n---\nTEXT"),
        ("+++\nlayout = 'post'\n+++\nText", "+++\nlayout = 'post'\n+++\nTEXT"),
        ("- [x] Done[^n]\n\n[^n]: Note\n", "- [x] DONE[^n]\n\n[^n]: NOTE\n"),
        (
            "> [!note]\n> Mind {{ a_b }}\n\n## Up {#up}",
            "> [!note]\n> MIND {{ a_b }}\n\n## UP {#up}",
        ),
        (
            '<p align="center">\n  Hi\n</p>\n\nHit <kbd>a</kbd>',
            '<p align="center">\n  HI\n</p>\n\nHIT <kbd>a</kbd>',
        ),
        ("snake_case, 2 * 3 [sic] \\*a\\*", "SNAKE_CASE, 2 \\* 3 \\[SIC\\] \\*A\\*"),
        ("::: warning Hot\nMind it.\n:::\n", "::: warning HOT\nMIND IT.\n:::\n"),
        (":::tip[A tip]\nText\n:::\n\n::: {.a}\n", ":::tip[A TIP]\nTEXT\n:::\n\n::: {.a}\n"),
        (
            '!!! note "note"\n    One\n\n    Two\n\n        code\n\nThree',
            '!!! note "NOTE"\n    ONE\n\n    TWO\n\n        code\n\nTHREE',
        ),
        ('- a\n\n  === "Tab"\n\n      Text\n- b', '- A\n\n  === "TAB"\n\n      TEXT\n- B'),
        ("Term\n: Its meaning\n", "TERM\n: ITS MEANING\n"),
        ("[toc]\n\nSee [[a page]].", "[toc]\n\nSEE [[a page]]."),
        ("snake_case, 2 * 3 [sic]", "SNAKE_CASE, 2 * 3 [SIC]"),
    ],
)
def test_only_what_a_reader_sees_changes(text, expected):
    assert translated("a.md", text) == (expected or text)


def test_a_wrapped_paragraph_is_one_text():
    assert sources("a.md", "It is *one\nsentence*. And\nanother.") == [
        'It is <g id="1">one sentence</g>.',
        "And another.",
    ]


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        ('Sehr<g id="1"> fett </g>hier', "Sehr _fett_ hier"),
        ('Fett<g id="1">druck</g>', "Fett<em>druck</em>"),
        ("1. Mai", "1\\. Mai"),
        ("::: Achtung", "\\::: Achtung"),
        ("# Eins\n\n- zwei", "\\# Eins - zwei"),
    ],
)
def test_emphasis_holds_and_no_block_is_started(translation, expected):
    assert translated("a.md", "Very _bold_", translation) == expected


def test_a_nul_is_refused_and_not_left_untranslated():
    with pytest.raises(InputError, match=r"line 3: this is not text: it holds U\+0000"):
        sources("a.md", "One\n\nTw\0o")
