import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit
from redraft.text.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_sentences_are_replaced_and_the_layout_and_encoding_are_kept(encoding):
    data = "\ufeffIt is one.  It is two.\r\n\r\n\tThree".encode(encoding)
    document = open_document(data, "a.unknown", "en", "de")
    assert [segment.source for segment in document.segments] == [
        "It is one.",
        "It is two.",
        "Three",
    ]
    written = document.write({2: Edit("Drei"), 0: Edit("A\nB.")})
    assert written == "\ufeffA B.  It is two.\r\n\r\n\tDrei".encode(encoding)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"a,b", "can be imported but not translated"),
        ("a.pdf", b"%PDF", "is a damaged PDF file"),
        ("a.DOC", b"", "save it as .docx"),
        ("a.png", b"\x89PNG", "is an image"),
        ("a.zip", b"PK", "is an archive"),
        ("a.tar.gz", b"", "is an archive"),
        ("a.xml", b"<project/>", "neither Android strings nor XLIFF"),
        ("a.ts", b"let a: number = 1;", "not from Qt Linguist"),
        ("a.bin", b"Some text, and then\0", "this is not text"),
    ],
)
def test_what_cannot_be_translated_is_refused_by_name(name, data, cause):
    with pytest.raises(InputError, match=cause):
        open_document(data, name, "en", "de")
