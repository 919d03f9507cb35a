from contextlib import closing
from pathlib import Path

import pytest

from redraft.engine import Context, Engine, Store
from tests import oracle

pytestmark = pytest.mark.usefixtures("toy")


def grammars(printed):
    """For each sentence, features and links by source and target side."""
    assert printed.out.endswith("\n\n")
    return [
        {
            (source, target): (oracle.parse_features(features), links)
            for _, source, target, features, links in (x.split(" ||| ") for x in block.splitlines())
        }
        for block in printed.out.split("\n\n")[:-1]
    ]


def test_rules_come_in_cdecs_format_with_links_that_count_the_gaps(terminal):
    [rules] = grammars(terminal.run("grammar --model toy 'You can close the door.'"))
    features, links = rules["close [X,1] .", "[X,1] schließen ￭."]
    assert links == "0-1 2-2"
    assert {"CoherentP", "Count", "SampleCount", "MaxLexEgivenF"} <= features.keys()
    assert rules["door", "door"] == ({"PassThrough": 1}, "0-0")


def test_standard_input_gives_a_grammar_for_each_sentence(terminal):
    first, second = grammars(terminal.run("grammar --model toy", "\ufeffdoor\r\nbook\r\n".encode()))
    assert {source for source, _ in first} == {"door"}
    assert {source for source, _ in second} == {"book"}


def test_a_store_adds_the_rules_of_one_workspace_with_the_features_of_its_scopes(terminal, model):
    with closing(Store("a.db")) as store:
        Engine(model, store).learn(
            "The door is new.", "Die Pforte ist neu.", Context("ours", document="castle")
        )

    def learned(options):
        [rules] = grammars(terminal.run(f"grammar --model toy --store a.db door {options}"))
        return {
            name for (_, target), rule in rules.items() if target == "Pforte" for name in rule[0]
        }

    assert not learned("")
    assert "PostEditSupport" in learned("--workspace ours")
    assert "Document.Count" in learned("--workspace ours --document castle") - learned(
        "--workspace ours"
    )


def test_bad_input_gets_one_line_and_makes_no_store(terminal):
    assert "line 2: this is not UTF-8" in terminal.fail("grammar --model toy", b"door\ngro\xdf\n")
    assert "U+0000" in terminal.fail("grammar --model toy", b"the door\0")
    assert "missing.db" in terminal.fail("grammar --model toy --store missing.db door")
    assert not Path("missing.db").exists()
