import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit
from redraft.formats.encoding import CODE_PAGES
from redraft.formats.file import ChoiceError, File
from redraft.text.errors import InputError

CUE = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"


def test_a_code_page_is_asked_for_and_never_guessed():
    with pytest.raises(
        ChoiceError, match=r"a.csv, line 2: this is not UTF-8.* with encoding"
    ) as it:
        list(File("a.csv", "a,b\nc,Tür".encode("cp1252"), "").lines())
    assert it.value.choices == {"encoding": CODE_PAGES}


@pytest.mark.parametrize("name", CODE_PAGES)
def test_each_code_page_on_offer_is_known(name):
    assert File("a.txt", b"abc", name).text().text == "abc"


def test_a_file_in_a_named_code_page_is_written_as_utf_8():
    document = open_document(CUE.format("Дверь").encode("cp1251"), "a.srt", "ru", "de", "cp1251")
    assert document.segments[0].source == "Дверь"
    assert document.write({0: Edit("Tür")}).decode() == CUE.format("Tür")


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_outranks_the_user(codec):
    assert list(File("a.csv", "Tür\n".encode(codec), "cp1251").lines()) == ["Tür\n"]


def test_an_unknown_encoding_is_named():
    with pytest.raises(InputError, match="the encoding hex is unknown"):
        File("a.txt", b"abc", "hex").text()
