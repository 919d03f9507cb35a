import pytest
import regex
from hypothesis import given

from redraft.text.cutting.outline import Outline
from tests.text.tokens.test_tokenizer import LANGUAGES, TEXTS


def marked(text, confirmed=()):
    """The text with each piece between ⟦ and ⟧."""
    outline = Outline(text, "en", lambda part: part in confirmed)
    first, *gaps = outline.skeleton(outline.spans, [frame.text for frame in outline.frames])
    pieces = (f"⟦{text[a:b]}⟧{gap}" for (a, b), gap in zip(outline.spans, gaps, strict=True))
    return first + "".join(pieces)


@pytest.mark.parametrize(
    "expected",
    [
        # Messages
        "{n, plural, offset:1 =0 {} one {⟦One.⟧ ⟦Two.⟧} other { ⟦# by {name}⟧ }}",
        "{a, select, x {{n, plural, other {⟦#⟧}} left} other {⟦a '}' b⟧}}",
        "Got {n, plural, other {⟦# files⟧}}. ⟦Go on.⟧",
        "{n, plural, other {⟦# files.⟧}} ⟦Go on.⟧",
        "⟦{n, plural, one {a} other {b}⟧",
        "{0, choice, -∞<⟦less⟧| 0.5≤⟦more {0,number,#.#}⟧}",
        '{ NUMBER($n, type: "ordinal") ->\n  [1] ⟦See [this]⟧\n *[other]\n    ⟦a { "}" }⟧\n}',
        "{ -app.gender -> [female] ⟦She⟧ *[other] ⟦It⟧ }",
        # Blocks
        "<table><tr><td>⟦a⟧</td><td>⟦<b>b</b> c⟧</td></tr></table>",
        "<P class='x'>⟦One.⟧ ⟦Two.⟧<li>⟦three⟧<hr/>⟦four⟧",
        "&lt;p&gt;⟦One⟧&lt;/p&gt;&lt;p&gt;⟦Two⟧&lt;/p&gt;",
        "⟦One.⟧<br>⟦Two<br/>and three⟧\\n⟦Four⟧",
        "⟦Put the <title> or <option> here⟧",
        "<style>a { b: c }</style>⟦Go⟧<pre>One.\nTwo.</pre>",
        "⟦Run:⟧\n⟦```sh\nmake all\n```⟧\n⟦Done⟧",
        "## ⟦Title⟧\n> - [ ] ⟦task⟧\n* ⟦item⟧\n⟦*word* here⟧\n| ⟦a⟧ | ⟦b⟧ |",
        "1. ⟦Open it⟧\n2) ⟦*Save* it⟧\n⟦3.5 files⟧",
        "  -a, --all   ⟦show all⟧\n  --size=N  ⟦set the size⟧",
        "⟦<a>Home</a>⟧ | ⟦<a>Help</a>⟧\n⟦ls | wc⟧",
        "<![CDATA[⟦Go <b>on</b>⟧]]>",
        "⟦Name⟧\t⟦Size⟧\t⟦End⟧",
        "⟦Zoom in⟧\tCtrl++\n⟦Help⟧\tF1\n⟦Comment⟧\tCtrl+K, Ctrl+C",
        "⟦Next⟧\tAlt-Page Down\n⟦Quit⟧\t⌘Q",
        # Wrapped lines
        "⟦The file could not\nbe deleted.⟧ ⟦Try it\r\n  again.⟧\n⟦Or give up.⟧",
        "⟦could not open the file because the\ndirectory is gone⟧",
        "⟦Send the report to\nBerlin today.⟧",
        "⟦It keeps the newest copies, up to\n%d of them.⟧",
        "<p>\n  ⟦Good morning\n  Berlin.⟧\n  ⟦Bye.⟧\n</p>",
        "- ⟦The first item runs on\n  into a second line.⟧\n- ⟦next item.⟧",
        # Lines of their own
        "⟦Shopping list for today⟧\n⟦apples⟧\n⟦green pears⟧\n\n⟦That is all.⟧",
        "⟦open the door⟧\n⟦close the window.⟧",
        "⟦Dear Jo,⟧\n⟦thanks for the mail.⟧",
        "⟦Please log in⟧\n⟦Your session has ended.⟧",
        "⟦A headline that is long enough to have been wrapped⟧\n⟦Prices rose again.⟧",
        "⟦The file could not⟧\n\n⟦be deleted.⟧",
        "⟦Show the size of each file in the folder⟧\n  ⟦-a, --all shows more.⟧",
    ],
)
def test_pieces(expected):
    assert marked(regex.sub("[⟦⟧]", "", expected)) == expected


@pytest.mark.parametrize(
    "expected", ["⟦<p>One. Two.</p>⟧\n<p>⟦Three.⟧</p>", "⟦Save the file⟧\n⟦and go.⟧"]
)
def test_what_is_confirmed_is_neither_cut_nor_joined(expected):
    first = expected[1 : expected.index("⟧")]
    assert marked(regex.sub("[⟦⟧]", "", expected), [first]) == expected


def test_the_sentence_around_messages_is_a_frame():
    message = "{n, plural, other {x}}"
    outline = Outline(f"Move {message} to {message} {{_1}}", "en")
    assert [frame.text for frame in outline.frames] == ["Move {_2} to {_2} {_1}"]
    gaps = outline.skeleton(outline.spans, ["{_2} nach {_2} {_1} schieben"])
    assert "x".join(gaps) == f"{message} nach {message} {{_1}} schieben"


@given(TEXTS, LANGUAGES)
def test_the_pieces_and_the_skeleton_are_the_text(text, lang):
    outline = Outline(text, lang)
    gaps = outline.skeleton(outline.spans, [frame.text for frame in outline.frames])
    pieces = [text[start:end] for start, end in outline.spans]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join(a + b for a, b in zip(gaps, [*pieces, ""], strict=True)) == text
