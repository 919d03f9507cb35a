import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.formats.documents.segment import Edit
from redraft.text.cutting.sentences import split_sentences
from redraft.text.errors import InputError
from tests.formats.documents.translating import opened, sources

PAGE = "<p>One <b>bold. Still</b> two. <i>Three</i> ends.</p><p>Next</p>"


def test_ids_do_not_depend_on_the_rest_of_the_file():
    ids = [segment.id for segment in opened("a.html", PAGE + PAGE).segments]
    moved = [segment.id for segment in opened("a.html", f"<h1>New</h1>\r\n{PAGE}{PAGE}").segments]
    assert len(set(ids)) == 8
    assert moved[1:] == ids


def test_each_sentence_numbers_its_own_tags():
    assert [segment.source for segment in opened("a.html", PAGE).segments][:3] == [
        'One <g id="1">bold.</g>',
        '<g id="1">Still</g> two.',
        '<g id="1">Three</g> ends.',
    ]


def test_a_document_is_cut_again_as_the_ids_say():
    document = opened("a.html", PAGE)
    first, second, third, last = document.segments
    joined = document.join(first.id, second.id)
    assert joined.source == 'One <g id="1">bold. Still</g> two.'
    halves = document.split(third.id, third.source.index("ee"))
    assert [half.source for half in halves] == ["Thr", '<g id="1">ee</g> ends.']

    again = opened("a.html", PAGE)
    again.recut([joined.id, "0000:0-1", *(half.id for half in halves), last.id])
    assert again.segments == [joined, *halves, last]
    written = again.write({0: Edit('<g id="1">Eins</g>.'), 1: Edit("Dr")})
    assert written == b"<p><b>Eins</b>. <i>Dree</i> ends.</p><p>Next</p>"


def test_no_cut_leaves_a_half_empty_or_spans_two_paragraphs():
    document = opened("a.html", PAGE)
    *_, third, last = document.segments
    with pytest.raises(InputError, match="same paragraph"):
        document.join(third.id, last.id)
    with pytest.raises(InputError, match="between two pieces"):
        document.split(third.id, 3)


def test_text_that_looks_like_a_tag_is_not_taken_for_one():
    page = '<p>Write &lt;g id="1"&gt; <b>so</b></p>'
    document = opened("a.html", page)
    [segment] = document.segments
    assert segment.source == 'Write <g id="1"> <g_ id="1">so</g_>'
    assert document.write({0: Edit(segment.source + "!")}).decode() == page.replace("</p>", "!</p>")


WORDS = ["it", "Rome", "Mr", "No", "I", "U.S", "2.5", "3", "a.py", "etc", "www.a.org/b", "好。好"]
GAPS = [" ", ". ", "? ", '." ', '. "', ".) ", ". (", ".", ", ", "... "]


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=1, max_size=8))
def test_the_quick_way_to_a_sentences_end_agrees_with_the_tokeniser(pieces):
    text = "".join(word + gap for word, gap in pieces)
    wanted = [text[start:end] for start, end in split_sentences(text, "en")]
    assert sources("a.html", text) == [it for it in wanted if any(map(str.isalnum, it))]
