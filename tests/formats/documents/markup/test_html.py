import io
import zipfile

import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit
from tests.formats.documents.translating import part, sources, translated, zipped


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>One\n   text.\n   Two.</p>", "<p>ONE TEXT.\n   TWO.</p>"),
        ("<script>if (a<b) open()</script><style>p{}</style><pre>a <b>b</b></pre>", None),
        ("<p>Run <code>make <i>all</i></code> now", "<p>RUN <code>make <i>all</i></code> NOW"),
        ('<p translate="no">Keep<p>Go', '<p translate="no">Keep<p>GO'),
        (
            '<div translate=no>a<b translate="yes">b</b>c</div>',
            '<div translate=no>a<b translate="yes">B</b>c</div>',
        ),
        (
            'Use <span class="notranslate">Redraft</span> now',
            'USE <span class="notranslate">Redraft</span> NOW',
        ),
        (
            "<a href=/go title=Go>Go <img alt='A cat' src=c.png> on</a>",
            '<a href=/go title="GO">GO <img alt="A CAT" src=c.png> ON</a>',
        ),
        (
            '<input placeholder="Name" value="x"><input type=submit value="Go">',
            '<input placeholder="NAME" value="x"><input type=submit value="GO">',
        ),
        (
            "<title>a <b> c</title>Tom &amp; Jo&nbsp;&copy;",
            "<title>A &lt;B&gt; C</title>TOM &amp; JO&nbsp;&copy;",
        ),
        (
            "<b>a <i>b</b> c</i> d</u><!-- e --> f<![if x]>",
            "<b>A <i>B</b> C</i> D</u><!-- e --> F<![if x]>",
        ),
        ('<html lang="en"><p>a <i lang="la">b</i>', '<html lang="de"><p>A <i lang="la">B</i>'),
        (
            "a <svg><path/><text>b</text></svg> c <a href",
            "A <svg><path/><text>B</text></svg> C <a href",
        ),
    ],
)
def test_only_what_a_reader_sees_changes(page, expected):
    assert translated("a.html", page) == (expected or page)


def test_a_menus_links_are_segments_and_a_sentences_are_tags():
    page = '<nav><a href="a">Home</a> | <a href="b">Shop</a></nav><p>See <a href="b">our shop</a>.'
    assert sources("a.html", page) == ["Home", "Shop", 'See <g id="1">our shop</g>.']


def test_no_translation_becomes_markup():
    written = translated("a.html", '<p title="a">b</p>', '"><script>&amp;')
    assert (
        written == '<p title="&quot;&gt;&lt;script&gt;&amp;amp;">"&gt;&lt;script&gt;&amp;amp;</p>'
    )


def test_a_page_keeps_its_encoding_and_turns_its_direction():
    page = '<html><meta charset="iso-8859-1"><p>Café'.encode("latin-1")
    written = translated("a.html", page, lambda text: f"{text} א", "he")
    assert written == '<html dir="rtl"><meta charset="iso-8859-1"><p>Café &#1488;'.encode("latin-1")


def test_a_book_is_read_in_the_order_of_its_spine():
    items = "".join(
        f'<item id="{n}" href="{n}%20.xhtml" media-type="application/xhtml+xml"/>' for n in "ab"
    )
    items += '<item id="toc" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
    about = "<dc:title>Book</dc:title><dc:language>en</dc:language>"
    spine = '<spine><itemref idref="b"/><itemref idref="a"/></spine>'
    book = zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="o/book.opf"/></container>',
            "o/book.opf": f"<package>{about}{items}{spine}</package>",
            "o/a .xhtml": "<html><title/><p>Last</p></html>",
            "o/b .xhtml": "<html><h1>First</h1></html>",
            "o/toc.ncx": "<ncx><text>First</text></ncx>",
        }
    )
    assert sources("a.epub", book) == ["Book", "First", "Last"]
    written = translated("a.epub", book)
    assert part(written, "o/toc.ncx") == "<ncx><text>FIRST</text></ncx>"
    assert "<dc:title>BOOK</dc:title><dc:language>de</dc:language>" in part(written, "o/book.opf")
    first = zipfile.ZipFile(io.BytesIO(written)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)


def test_a_choice_still_submits_what_it_did():
    page = '<select><option> red<option value="g">green</option></select>'
    expected = '<select><option value="red"> RED<option value="g">GREEN</option></select>'
    assert translated("a.html", page) == expected


@pytest.mark.parametrize(
    "ruby", ["<ruby>空<rt>そら</rt></ruby>", "<ruby><rb>空<rp>(<rt><b>そら</b><rp>)</ruby>"]
)
def test_a_reading_is_no_part_of_a_sentence(ruby):
    document = open_document(f"<p>{ruby}は青い。{ruby}だ。</p>".encode(), "a.html", "ja", "en")
    assert [segment.source for segment in document.segments] == ["空は青い。", "空だ。"]
    assert document.write({0: Edit("Blue.")}).decode() == f"<p>Blue. {ruby}だ。</p>"


def test_a_book_in_columns_comes_to_be_in_lines():
    items = '<item id="c" href="c.css" media-type="text/css"/>'
    items += '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
    spine = '<spine page-progression-direction="rtl"><itemref idref="a"/></spine>'
    book = zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
            "book.opf": f'<package version="3.0">{items}{spine}</package>',
            "a.xhtml": "<html><p>空</p></html>",
            "c.css": "html { -epub-writing-mode: vertical-rl }",
        }
    )
    english, chinese = (
        open_document(book, "a.epub", "ja", lang).write({0: Edit("x")}) for lang in ("en", "zh-TW")
    )
    assert 'direction="ltr"' in part(english, "book.opf")
    assert part(english, "c.css") == "html { -epub-writing-mode: horizontal-tb }"
    assert 'direction="rtl"' in part(chinese, "book.opf")
    assert "vertical-rl" in part(chinese, "c.css")
