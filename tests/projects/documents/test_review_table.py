import io

import docx
import pytest
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from redraft.formats.file import File
from redraft.projects.documents.review_table import Review, review_table, take_review
from redraft.projects.segments import history
from redraft.text.errors import InputError

PAGE = "<p>Press <b>Stop</b> now.</p><p>The hatch.</p><p>The door.</p><p>The hatch.</p>"
TARGETS = ['Jetzt <g id="1">Stopp</g> drücken.', "Die Klappe.", "Die Tür."]


class Table:
    def __init__(self, office):
        _, self.id = office.project(a_html=PAGE)
        for position, target in enumerate(TARGETS):
            office.ann.do(self.id, position, "confirm", target)
        self.office = office
        self.word = docx.Document(
            io.BytesIO(review_table(office.ann.actor.document(self.id)).content)
        )

    def cell(self, position, column=2):
        return self.word.tables[0].cell(position + 1, column)

    def take(self, person=None, id=None, approve=False, preview=False):
        self.word.save(data := io.BytesIO())
        opened = (person or self.office.reviewer).actor.document(id or self.id)
        return take_review(
            opened, File("r.docx", data.getvalue()), approve=approve, preview=preview
        )

    def comments(self, position):
        entries = history.entries(self.office.ann.actor.document(self.id), position)
        return [it.comment for it in entries if it.comment]


@pytest.fixture
def table(office):
    return Table(office)


def test_edits_tracked_changes_and_comments_come_back_once(office, table):
    assert table.cell(0).text == "Jetzt ‹1›Stopp‹/1› drücken."
    table.cell(0).text = "‹1›Halt‹/1› drücken."
    old = table.cell(1).paragraphs[0]._p
    tracked = (
        f'<w:p {nsdecls("w")}><w:r><w:t>Die </w:t></w:r><w:del w:author="Client"><w:r><w:delText>'
        'Klappe</w:delText></w:r></w:del><w:ins w:author="Client"><w:r><w:t>Luke</w:t></w:r>'
        "</w:ins><w:r><w:t>.</w:t></w:r></w:p>"
    )
    old.getparent().replace(old, parse_xml(tracked))
    table.word.add_comment(table.cell(2).paragraphs[0].runs, "Or Tor?", author="Client")
    table.cell(2, 3).text = "Ask us."

    before = office.rows(table.id)
    assert table.take(approve=True, preview=True) == Review(corrected=2, comments=2, approved=1)
    assert office.rows(table.id) == before
    table.take(approve=True)
    assert table.take(approve=True) == Review()
    assert office.rows(table.id) == [
        ("approved", '<g id="1">Halt</g> drücken.'),
        ("approved", "Die Luke."),
        ("confirmed", "Die Tür."),
        ("approved", "Die Luke."),  # A repetition.
    ]
    assert table.comments(2) == ["Client: Or Tor?", "Ask us."]
    assert "Die Klappe." not in office.learned()


def test_what_cannot_be_made_as_it_is_becomes_a_comment(office, table):
    office.bob.do(table.id, 1, "confirm", "Der Deckel.")
    table.cell(0).text, table.cell(1).text, table.cell(2).text = "‹1›Halt!", "Die Luke.", ""
    before = office.rows(table.id)
    assert table.take(approve=True) == Review(disputed=3, comments=3)
    assert office.rows(table.id) == before
    assert table.comments(1)[0].endswith("Die Luke.")


def test_a_translator_confirms_corrections_and_approves_nothing(office, table):
    table.cell(2).text = "Das Tor."
    with pytest.raises(InputError, match="only a reviewer"):
        table.take(office.ann, approve=True)
    table.take(office.ann)
    assert office.rows(table.id)[2] == ("confirmed", "Das Tor.")


def test_remarks_on_a_segment_that_is_gone_are_reported(office, table):
    table.cell(2).text = "Das Tor."
    office.ann.version(table.id, "a.html", PAGE.replace("<p>The door.</p>", ""))
    assert table.take() == Review(lost=["Das Tor."])


def test_another_documents_table_is_refused(office, table):
    with pytest.raises(InputError, match="was made from another document"):
        table.take(id=office.project(a_html=PAGE)[1])
