import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from redraft.text.preparing.source import Source
from redraft.text.tokens.tags import walk
from redraft.text.tokens.tokenizer import Kind, detokenize, scan_text, tokenize
from redraft.text.words.forms import CLASS_FORMS
from tests.text.markup import PLACEHOLDERS

LANGUAGES = st.sampled_from(["en", "de", "fr-CA", "zh", "ar", "ja", "th"])
FRAGMENTS = [
    *"<>/{}%$#`'\".,-_@\\ \n\t\0\u00a0\u200d\u200f\u0301\uffed\uffee⟦⟧a1Z中والก😆",
    *["<b>", "</b>", "<i>", "</i>", "{n, plural, one {", "} other {", "}}", "http://", "n't"],
    *[
        "{0,choice,0#",
        "|1<",
        "{ $n ->\n [a]",
        "\n *[b]",
        "**",
        "*",
        "[",
        "](a)",
        "''",
        "&#39;",
        "&",
    ],
    *["&lt;", "&gt;", "<p>", "</p>", "<code>", "</code>", "\u2068", "\u2069", "Ctrl+", "- "],
    *CLASS_FORMS,
]
TEXTS = st.text(st.characters()) | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)


@given(TEXTS, LANGUAGES)
def test_detokenising_undoes_tokenising(text, lang):
    tokens = tokenize(text, lang)
    assert detokenize(tokens) == text
    assert all(text[token.start : token.end] == token.surface for token in tokens)


@given(TEXTS, LANGUAGES)
def test_only_protected_tokens_have_class_forms(text, lang):
    source = Source(text, lang)
    for token, *forms in zip(source.tokens, source.forms, source.copies, strict=True):
        for form in forms:
            assert form
            assert form.splitlines() == [form]
            assert "\0" not in form
            assert (form in CLASS_FORMS) == (token.kind >= Kind.NUMBER)


PROTECTED = {
    Kind.NUMBER: "7 1,686.5 472,91 10:30 2024-05-01 1/2/2020 192.168.0.1 1\u00a0686 ١٢٣ １２",
    Kind.PLACEHOLDER: r"%s %1$s %-5.2f %(name)s %lld %@ %1 %NAME% %% {0} {} {city} {x:>8} "
    r"{{user.name}} {{{raw}}} ${HOME} %{count} $HOME $(ARG1) {n,number} [X7X] &amp; &#160; \n "
    "%m %n %Y %-m %'d %Lf %I64d %1$.*2$f %<PRIu64> %<name>s %%user%% [[count]] $t(a.key)",
    Kind.ADDRESS: "https://example.org/Help/NjY1?a=1&b=2 www.example.org/a_(b) @j_doe "
    "first.last+tag@example.co.uk mailto:a@example.org",
    Kind.CODE: r"`ls` /etc/apt/sources.list ~/.bashrc C:\Users\me report.pdf src/main.c max_len "
    "a/b/c/ __init__ ZX-81 BE0455550202 MP3 v1.2.3 0x1F --dry-run -v <code>x+y</code> "
    "C++ C# std::vector getName()",
    Kind.EMOJI: "😆 👩\u200d👩\u200d👧 👍🏽 🇩🇪 ❤\ufe0f 1\ufe0f\u20e3",
    Kind.TAG: "<br/> <!--note--> \0",
}


CHUNKS = st.sampled_from(" ".join([*PROTECTED.values(), "a Don't 12 345 , . % :"]).split(" "))


@given(st.lists(st.tuples(CHUNKS, CHUNKS | st.just("")).map("".join), max_size=4), LANGUAGES)
def test_cutting_word_by_word_changes_nothing(chunks, lang):
    assert tokenize(text := " ".join(chunks), lang) == scan_text(text, lang[:2])


@given(st.from_regex(r"[A-Za-zÀ-ÿ]{1,4}[.,]?|[0-9]{1,9}[.,]?", fullmatch=True), LANGUAGES)
def test_a_plain_word_or_number_is_cut_as_the_scanner_cuts_it(chunk, lang):
    assert tokenize(chunk, lang) == scan_text(chunk, lang[:2])


@pytest.mark.parametrize(
    ("kind", "span"), [(kind, span) for kind in PROTECTED for span in PROTECTED[kind].split(" ")]
)
@pytest.mark.parametrize("frame", ["{}", "See {}.", "See ({}), then", "请看{}。"])
def test_a_protected_span_is_one_token(kind, span, frame):
    tokens = tokenize(frame.format(span), "en")
    assert [(t.kind, t.surface) for t in tokens if t.kind >= Kind.NUMBER] == [(kind, span)]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "50% of 20%off", "50 % of 20 % off"),
        ("en", "100%% :name", "100 %% :name"),
        ("de", "die %-Angabe, SUMME()", "die % - Angabe , SUMME ( )"),
        ("en", "Press [Enter] or [X,1]", "Press [ Enter ] or [ X , 1 ]"),
        ("en", "3rd 1990s 10km $5", "3 rd 1990 s 10 km $ 5"),
        ("en", "Don't touch O'Neil’s well-kept car", "Do n't touch O'Neil ’s well - kept car"),
        ("en", "a <b and c> d, and/or e.g. this", "a < b and c > d , and / or e.g . this"),
        ("en", "%s%s %d%% %dx%d %Y-%m %s-%s", "%s %s %d %% %d x %d %Y - %m %s - %s"),
        ("en", "2*3*4 *.txt or *.doc #1", "2 * 3 * 4 *.txt or *.doc # 1"),
        ("en", "Wait...5 or p.5", "Wait ... 5 or p . 5"),
        ("en", "It doesn''t, caf&eacute;&#39;s", "It does n''t , caf&eacute; &#39;s"),
        ("fr", "l\\'homme", "l\\' homme"),
        ("en", "`so' and `so'", "` so ' and ` so '"),
        ("de", "ZX-81-Rechner, Ein- und -ausgabe", "ZX-81 - Rechner , Ein - und - ausgabe"),
        ("fr", "L'homme qu’il voit aujourd'hui", "L' homme qu’ il voit aujourd'hui"),
        ("zh", "我们喜欢iPhone手机。", "我们 喜欢 iPhone 手机 。"),
        ("ja", "東京のホテル", "東京 の ホテル"),
        ("th", "เปิดแฟ้มข้อมูล", "เปิด แฟ้ม ข้อมูล"),
        ("en", "東京のホテル", "東 京 の ホテル"),
        ("ar", "وبالقلم للبيت كتابها ولد", "و ب ال قلم ل ل بيت كتاب ها ولد"),
        ("hi", "हिन्दी भाषा।", "हिन्दी भाषा ।"),
    ],
)
def test_ordinary_text(lang, text, expected):
    assert [token.surface for token in tokenize(text, lang)] == expected.split()


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("en", "He said “don’t”.", 'he said "don\'t".'),
        ("en", "CLOSE THE DOOR", "Close the door"),
        ("en", "DO IT NOW", "Do it now"),
        ("en", "Page 3 of 12", "Page 7 of 4,000"),
        ("en", "Red <b>green</b>.", "Red green."),
        ("en", "The *red* [door](a.md)", "The red door"),
        ("en", "It doesn''t, the users'' caf\\u00e9", "It doesn't, the users' café"),
        ("fr", "cafe\u0301", "café"),
        ("ar", "أَحْمَد", "احمد"),
    ],
)
def test_variants_share_source_forms(lang, one, other):
    assert Source(one, lang).forms == Source(other, lang).forms


@pytest.mark.parametrize("span", PLACEHOLDERS)
def test_a_placeholder_of_any_syntax_is_one_token(span):
    assert [token.surface for token in tokenize(f"See {span}, then", "en")][1:-2] == [span]


@pytest.mark.parametrize(
    "text",
    [
        *["*a* **b c** ***d*** _e_ ~~f~~", "**a *b* c**", "**a**b", "(*a*), *b*.", "a * b * c"],
        *[
            "*a",
            "a* b*",
            "**a*b",
            "[a](b) ![c d](e 'f')",
            "[*a*](b_(c))",
            "[a] (b)",
            "[a [b] c](d)",
        ],
        *["`*a*` *b*", "a_b_ c", "**https://a.org**", "*a _b* c_", "_a_b", "** a **"],
    ],
)
def test_emphasis_and_links_are_those_of_commonmark(text):
    html = MarkdownIt().enable("strikethrough").renderInline(text.replace("***", "**"))
    assert len(list(walk(Source(text, "en").elements))) == len(re.findall("<(?!/|code)", html))


def test_an_acronym_is_not_the_word_that_it_spells():
    assert Source("Tell us of the US", "en").forms == ["tell", "us", "of", "the", "US"]
