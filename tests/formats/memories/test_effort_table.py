import pytest

from redraft.formats.file import File
from redraft.formats.memories.effort_table import EffortRow, read_efforts
from redraft.text.errors import InputError


def read(text, measure="seconds", name="times.csv"):
    return list(read_efforts(File(name, text.encode()), measure))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "mt,target,seconds,translator\nHaus,Heim,1200.5,t1\n"),
        ("a.csv", 'mt,target,seconds,translator\nHaus,Heim,"1,200.5",t1\n'),
        ("a.csv", "Times;;;\r\n\r\n Translator;Post-edit;MT;Seconds\r\nt1;Heim;Haus;1200,5;\r\n"),
        ("a.tsv", "mt\ttarget\tmilliseconds\ttranslator\nHaus\tHeim\t1,200,500\tt1\n"),
        ("a.tsv", "d\thouse\tHeim\tHaus\tHütte\tt1\t1200500\t3\n"),
    ],
)
def test_layouts(name, text):
    assert read(text, name=name) == [EffortRow("Haus", "Heim", 1200.5, "t1")]


def test_unknown_amounts_differ_from_zero():
    rows = read("mt,target,keystrokes\na,b,-\na,b,\na,b\na,b,0\n", "keystrokes")
    assert [row.amount for row in rows] == [None, None, None, 0]


@pytest.mark.parametrize(
    ("text", "measure", "cause"),
    [
        ("", "seconds", "needs a header row"),
        ("mt,target,seconds\na,b,1\n", "rating", "mt, target and rating"),
        ("mt,target,rating\na,b,5\n", "rating", "line 2: rating must be a number from 1 to 4"),
        ("mt,target,seconds\na,b,1\na,b,nan\n", "seconds", "line 3: .*'nan'"),
        ("mt,target,seconds\na,b,-1\n", "seconds", "line 2: .*'-1'"),
        ("mt,target,seconds\na,b,c,1\n", "seconds", "line 2: 4 cells under 3 columns"),
    ],
)
def test_refusals(text, measure, cause):
    with pytest.raises(InputError, match=cause):
        read(text, measure)
