from collections import Counter
from datetime import UTC, datetime

import pytest

from redraft.formats.memories.corpus import read_corpus
from redraft.formats.memories.tmx import write_tmx
from redraft.text.errors import InputError
from tests.formats.agency import sdltm, tag, text, trados_parts, zipped
from tests.formats.reading import pairs, read

DOOR = text("Open the door."), text("Öffne die Tür.")


def test_tags_find_their_twins_in_another_order():
    source = (
        tag("Start", 1, 1) + text("Red") + tag("End", 1) + text(" car") + tag("Standalone", 2, 2)
    )
    target = (
        tag("Standalone", 1, 2) + text("Auto, ") + tag("Start", 2, 1) + text("rot") + tag("End", 2)
    )
    assert pairs("a.sdltm", sdltm((source, target))) == [
        ('<g id="1">Red</g> car<x id="2"/>', '<x id="2"/>Auto, <g id="1">rot</g>')
    ]


def test_drafts_are_skipped_and_an_export_keeps_dates_authors_and_fields():
    units, skipped = read(
        "a.sdltm", sdltm(DOOR, (*DOOR, 1), (*DOOR, 3), (text("A&#x1F;b"), text("c"), 0))
    )
    assert ([it.source for it in units], skipped) == (
        ["Open the door.", "Ab"],
        {"not confirmed": 2},
    )
    assert units[0].changed == datetime(2021, 2, 3, 4, 5, 6, tzinfo=UTC)
    exported = b"".join(write_tmx(units)).decode()
    assert 'changeid="b"' in exported
    assert '<prop type="x-Client:MultipleString">Shipyard</prop>' in exported


def test_it_is_read_from_a_disk_in_either_direction_and_from_a_package(tmp_path):
    (path := tmp_path / "my #1 memory.sdltm").write_bytes(sdltm(DOOR))
    assert [it.source for it in read_corpus([path], "de", "en", Counter())] == ["Öffne die Tür."]
    package = zipped(trados_parts() | {"Tm/a.sdltm": sdltm(DOOR)})
    assert pairs("job.sdlppx", package) == [("Open the door.", "Öffne die Tür.")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x07secret" * 99, "is no Trados memory, or is encrypted"),
        (sdltm(DOOR)[:5000], "is a damaged Trados memory"),
        (sdltm(("<Text>", "")), "unit 1 cannot be read"),
        (sdltm(DOOR, lang="ja-JP"), "languages found: en-US, ja-JP"),
    ],
    ids=range(4),
)
def test_a_bad_one_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read("a.sdltm", data)
