import pytest

from redraft.engine import Context
from redraft.projects.segments.recutting import join, split
from redraft.text.errors import InputError

ONE, TWO, END = '<g id="1">', '<g id="2">', "</g>"


@pytest.mark.parametrize(
    ("source", "offset", "halves"),
    [
        ("Hello {user_name} there", 11, ["Hello", "{user_name} there"]),
        ("Open the valve", 11, ["Open the", "valve"]),
        ("Open the valve", 2, ["Open", "the valve"]),
    ],
)
def test_a_cut_falls_between_tokens(office, source, offset, halves):
    opened = office.ann.actor.document(office.project(a_txt=source)[1])
    assert [it.source for it in split(opened, 0, offset)] == halves


def test_one_word_is_not_split(office):
    with pytest.raises(InputError, match="only between"):
        split(office.ann.actor.document(office.project(a_txt="{user_name}")[1]), 0, 5)


def test_links_survive_a_join_and_a_split(office):
    page = '<p>See <a href="a">the guide</a>. Then <b>call</b> <a href="b">our team</a>.</p>'
    _, document = office.project(a_html=page)
    office.ann.do(document, 0, "confirm", f"Siehe {ONE}die Anleitung{END}.")
    office.ann.do(document, 1, "confirm", f"{TWO}Unser Team{END} dann {ONE}anrufen{END}.")
    whole, opened = office.download(document), office.ann.actor.document(document)
    assert '<a href="b">Unser Team</a> dann <b>anrufen</b>' in whole

    [joined] = join(opened, 0, 1)
    assert office.download(document) == whole
    halves = split(opened, joined.position, joined.source.index("Then"))
    assert halves[0].work.target == f"Siehe {ONE}die Anleitung{END}."
    assert (office.download(document), office.learned()) == (whole, [])


def test_a_segment_that_is_bold_as_a_whole_stays_bold_within_a_longer_one(office):
    _, document = office.project(a_html="<p><b>Stop here.</b> Wait there.</p>")
    office.ann.do(document, 0, "confirm", "Hier halten.")
    office.ann.do(document, 1, "confirm", "Dort warten.")
    join(office.ann.actor.document(document), 0, 1)
    assert office.download(document) == "<p><b>Hier halten.</b> Dort warten.</p>"


def test_an_untouched_segment_is_drafted_when_it_is_joined(office):
    office.engine("ours", "en", "de").learn("Wait there.", "Dort warten.", Context("ours"))
    _, document = office.project(a_txt="Stop here. Wait there.")
    office.ann.do(document, 0, "confirm", "Hier halten.")
    join(office.ann.actor.document(document), 0, 1)
    assert office.rows(document) == [("draft", "Hier halten. Dort warten.")]
