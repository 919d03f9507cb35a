import pytest

from tests.projects.checks.checking import messages

SAME = [
    ("en de", "1,500.5 kg", "1.500,5 kg"),
    ("en de", "10000", "10\u202f000"),
    ("en de", "5 100-watt bulbs", "5 Lampen zu 100 Watt"),
    ("en de", "on 2026-03-07", "am 7.3.2026"),
    ("en fr", "on 3.7.2026", "le 07.03.2026"),
    ("en ar", "page 12", "صفحة ١٢"),
    ("en de", "12 days", "zwölf Tage"),
    ("en de", "twenty-one days", "21 Tage"),
    ("en de", "at 5:30 p.m.", "um 17.30 Uhr"),
    ("en de", "-1 or 5 - 10", "–1 oder 5 –10"),
    ("en de", "at 9:00", "um 9 Uhr"),
    ("en de", "a 2-0 win", "ein 2:0-Sieg"),
    ("en de", "in Q3", "im dritten Quartal"),
    ("en de", "in the 1990s", "in den 90ern"),
    ("en es", "1.2 billion", "1.200 millones"),
    ("en es", "the 21st century", "el siglo XXI"),
    ("zh en", "3万人", "30,000 people"),
    ("zh en", "2万4801张", "24,801 sheets"),
    ("zh en", "100万人", "one million people"),
    ("zh en", "９月３日", "September 3"),
    ("zh en", "新冠肺炎", "COVID-19"),
    ("en x-made-up", "1,000", "1000"),
]
DIFFERENT = [
    ("page 12", "Seite 120", ["12"], ["120"]),
    ("1.5 litres", "15 Liter", ["1.5"], ["15"]),
    ("0 or 7", "0 oder 1", ["7"], ["1"]),
    ("3 by 3", "3 mal", ["3"], []),
    ("Wait.", "Warte 5 Minuten.", [], ["5"]),
    ("at 5", "um 17 Uhr", ["5"], ["17"]),
    ("in the 1930s", "in den 1330er-Jahren", ["1930"], ["1330"]),
    ("sda3, the third", "sda, die dritte", ["3"], []),
    ("5 m", "50 m", ["5"], ["50"]),
    ("2 million", "20 Millionen", ["2 million"], ["20 Millionen"]),
    ("2 billion", "2 Billionen", ["2 billion"], ["2 Billionen"]),
    ("-5 degrees", "5 Grad", ["-5"], ["5"]),
    ("9" * 5000, "neun", ["9" * 5000], []),
]


@pytest.mark.parametrize(("languages", "source", "target"), SAME)
def test_a_number_may_be_written_in_another_way(languages, source, target):
    assert messages("numbers", source, target, languages=languages) == []


@pytest.mark.parametrize(("source", "target", "lost", "added"), DIFFERENT, ids=lambda it: it[:12])
def test_numbers_are_compared_by_value(source, target, lost, added):
    assert messages("numbers", source, target) == [
        *(f"The number {number} is missing." for number in lost),
        *(f"The number {number} is not in the source." for number in added),
    ]
