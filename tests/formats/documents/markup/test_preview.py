import pytest

from redraft.formats.documents.markup.preview import as_page
from redraft.formats.documents.opening import open_document
from redraft.text.errors import InputError

ACTIVE = """<link rel=stylesheet href=away><meta http-equiv=refresh content="0;away">
<style>@import "away"; p { color: red; background: url(away) }</style><script>away</script>
<p onclick=away style="background: URL('away')">Größe <a href=away>link</a>
<img src=away srcset=away alt=Pump><img src="data:image/gif;base64,R0"><iframe src=away></iframe>
<svg><image xlink:href=away /></svg><form action=away><video poster=away></video></form>"""


def page(text, name, encoding="utf-8", lang="de"):
    return as_page(open_document(text.encode(encoding), name, "en", "de"), lang)


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_a_page_keeps_its_text_and_looks_and_names_no_address(name):
    shown = page(ACTIVE, name)
    assert "away" not in shown
    for kept in ("Größe", "color: red", 'alt="Pump"', "data:image/gif"):
        assert kept in shown


def test_markdown_is_rendered_in_its_languages_direction():
    shown = page("---\nlayout: post\n---\n# One\n\n| a |\n|---|\n| b |\n", "a.md", lang="ar")
    assert all(part in shown for part in ("<h1>One</h1>", "<td>b</td>", 'dir="rtl"'))
    assert "layout" not in shown


def test_a_files_own_encoding_is_read_once():
    assert "Größe" in page("<meta charset=latin1><p>Größe", "a.html", "latin1")


def test_other_formats_have_none():
    with pytest.raises(InputError, match="this is plain text"):
        page("Text", "a.txt")
