import pytest

from redraft.projects.revision import replacing
from redraft.projects.revision.replacing import Replacer, Search
from redraft.text.errors import InputError

REGEX = {"is_regex": True}


def replaced(text, *search, **options):
    return Replacer(Search(*search, **options), 1000).replace(text, "de")[0]


@pytest.mark.parametrize(
    ("text", "find", "replace", "options", "expected"),
    [
        ("Klick, klick, KLICK", "klick", "tipp", {}, "Tipp, tipp, TIPP"),
        ("Klick, klick", "klick", "tipp", {"match_case": True}, "Klick, tipp"),
        ("Tür, Türen, Haustür", "Tür", "Luke", {"whole_words": True}, "Luke, Türen, Haustür"),
        ("打开文件。", "文件", "档案", {"whole_words": True}, "打开档案。"),
        ("Maße und Masse", "masse", "Menge", {}, "Maße und Menge"),
        ("a.b (c) $1", "(c)", r"$1\n", {}, r"a.b $1\n $1"),
        ("5 € und 7 €", r"(\d+) (€)", r"\2$1 $$", REGEX, "€5 $ und €7 $"),
        ('<g id="1">id</g> {id}', "id", "Nr", {}, '<g id="1">Nr</g> {id}'),
        ("a b a", "(?r)a", "c", REGEX, "c b c"),
        ("%d d", "d", "x", {}, "%d x"),
        ("a <b>b</b> c", r"a.*c", "", REGEX, "a <b>b</b> c"),
        ("a <b>b</b>", r"^(.+)$", "„$1“", REGEX, "„a <b>b</b>“"),
        ("<b>a</b> \U000f0000", "a", "b", {}, "<b>b</b> \U000f0000"),
        ("{n, plural, one {one} other {x}}", "one", "1", {}, "{n, plural, one {1} other {x}}"),
    ],
)
def test_replacing(text, find, replace, options, expected):
    assert replaced(text, find, replace, **options) == expected


@pytest.mark.parametrize(
    ("find", "replace", "cause"),
    [
        ("", "", "give a text"),
        ("(a", "", "cannot be read: missing"),
        ("(a)", "$2", "group 2"),
        ("(?:a{9999}){9999}", "", "too large"),
        ("(?x)a{9 999 999}", "", "flag x"),
        ("(?R)", "", "call itself"),
        ("(a|aa)+$", "", "takes too long"),
        ("a", "x" * 100, "would grow"),
    ],
)
def test_an_expression_that_cannot_be_run_is_refused(find, replace, cause, monkeypatch):
    monkeypatch.setattr(replacing, "PATIENCE", 0.05)
    with pytest.raises(InputError, match=cause):
        replaced("a" * 200 + "!", find, replace, **REGEX)
