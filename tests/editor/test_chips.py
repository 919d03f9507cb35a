from hypothesis import given
from hypothesis import strategies as st

from redraft.formats.documents.chips import CHIPS, find_tags
from redraft.text.tokens.tokenizer import tokenize

PARTS = [*" .,;:!?'\"()/-%$&<>{}[]\\\x07", "name", "s", "1", " :name", "<b>", "%s", "&amp;", "é"]


def test_tags_and_placeholders_are_chips_and_addresses_are_not():
    text = "Mail <b>%(name)s</b><br/> at a@example.org: {count} left"
    assert find_tags(text, "en") == ["<b>", "%(name)s", "</b>", "<br/>", "{count}"]


@given(st.lists(st.sampled_from(PARTS), max_size=5).map("".join))
def test_the_short_cut_for_prose_misses_no_tag(text):
    assert find_tags(text, "en") == [it.surface for it in tokenize(text, "en") if it.kind in CHIPS]
