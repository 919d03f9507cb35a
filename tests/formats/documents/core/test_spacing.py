import re

import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit
from tests.formats.documents.office.building import docx, odt, paragraph, run
from tests.formats.documents.translating import part

FORMATS = {
    "a.txt": (str.encode, bytes.decode),
    "a.md": (str.encode, bytes.decode),
    "a.html": (lambda text: f"<p>{text}</p>".encode(), bytes.decode),
    "a.docx": (lambda t: docx(paragraph(run(t))), lambda data: part(data, "word/document.xml")),
    "a.odt": (lambda text: odt(f"<text:p>{text}</text:p>"), lambda data: part(data, "content.xml")),
}
TEXTS = {"ja": ["蓋を開ける。", "水を入れる。"], "en": ["Open the lid.", "Add water."]}
WHOLE = {"ja": "".join(TEXTS["ja"]), "en": " ".join(TEXTS["en"])}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("source", "target"), [("ja", "en"), ("en", "ja")])
def test_sentences_are_spaced_as_the_target_spaces_them(name, source, target):
    make, read = FORMATS[name]
    document = open_document(make(WHOLE[source]), name, source, target)
    written = read(document.write(dict(enumerate(map(Edit, TEXTS[target])))))
    assert re.sub("<[^>]*>", "", written) == WHOLE[target]


@pytest.mark.parametrize(
    ("page", "languages", "targets", "expected"),
    [
        ("あ。<br>い。", ("ja", "en"), ["A.", "B."], "A.<br>B."),
        ("<b>あ。</b>\u3000い。", ("ja", "en"), ["A.", "B."], "<b>A.</b> B."),
        ("あ。OK", ("ja", "en"), ["A.", "OK"], "A. OK"),
        ("<a>Up</a> <a>Down</a>", ("en", "ja"), ["上", "下"], "<a>上</a> <a>下</a>"),
    ],
)
def test_other_things_between_sentences_stay(page, languages, targets, expected):
    document = open_document(page.encode(), "a.html", *languages)
    assert document.write(dict(enumerate(map(Edit, targets)))).decode() == expected
