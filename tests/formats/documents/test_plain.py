import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit
from redraft.text.errors import InputError


def test_sentences_are_replaced_and_the_layout_is_kept():
    document = open_document(
        b"\xef\xbb\xbfIt is one.  It is two.\r\n\r\n\tThree", "a.txt", "en", "de"
    )
    assert [segment.source for segment in document.segments] == [
        "It is one.",
        "It is two.",
        "Three",
    ]
    assert document.write({2: Edit("Drei"), 0: Edit("A\nB.")}) == b"A B.  It is two.\r\n\r\n\tDrei"


def test_a_table_is_not_taken_for_text():
    with pytest.raises(InputError, match="can be imported but not translated"):
        open_document(b"a,b", "a.csv", "en", "de")
