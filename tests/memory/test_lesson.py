import json

import pytest
from msgspec import DecodeError

from redraft.memory.lesson import VERSION, Derived

FIRST_FORMAT = (
    '{"source":["the","door"],"target":["die","Pforte"],"links":[0,0,1,1],"rejected":["Tür"],'
    '"changed":[1],"deliberate":true,"pointed":true,"doubtful":true,"separators":{"group":"."},'
    '"step":{"Glue":0.001},"draft_kept":0.5,"changes_kept":1.0}'
)


def test_the_first_stored_format_is_read_and_known_to_be_older():
    derived = Derived.from_json(FIRST_FORMAT)
    assert (derived.sure_links, derived.changed) == ([(0, 0), (1, 1)], (1,))
    assert (derived.step, derived.separators) == ({"Glue": 0.001}, {"group": "."})
    assert derived.version < VERSION


@pytest.mark.parametrize(
    "fault",
    [
        {"links": [0]},
        {"links": [1, 0]},
        {"links": [0, 1]},
        {"links": [0, -1]},
        {"changed": [1]},
        {"changed": [-1]},
        {"target": [""]},
        {"step": {"Glue": float("nan")}},
    ],
)
def test_unsound_data_is_refused(fault):
    with pytest.raises(DecodeError):
        Derived.from_json(json.dumps({"source": ["a"], "target": ["A"]} | fault))
