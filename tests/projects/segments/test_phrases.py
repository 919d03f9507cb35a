from redraft.engine.translate.translation import AppliedRule, Link, Translation
from redraft.projects.segments.phrases import find_phrases, find_words


def span(text, part):
    return text.index(part), text.index(part) + len(part)


def explained(source, target, rules, links=()):
    """A rule is its stretches on either side, and its post-edits."""
    return Translation(
        target,
        alignment=[Link(span(source, word), span(target, other)) for word, other in links],
        rules=[
            AppliedRule(
                "", "", [span(source, it) for it in ins], [span(target, it) for it in outs], {}, ids
            )
            for ins, outs, ids in rules
        ],
    )


def phrases(source, target, rules, links=()):
    found = find_phrases(source, explained(source, target, rules, links), "en", "de")
    return [
        (target[slice(*it.target)], [source[slice(*part)] for part in it.source], it.postedit)
        for it in found
    ]


def test_a_phrase_runs_from_word_to_word():
    rules = [(["{n}"], ["{n}"], []), (["to save it."], [", um es zu sichern."], ["new", "old"])]
    assert phrases("{n} to save it.", "{n}, um es zu sichern.", rules) == [
        ("um es zu sichern", ["to save it"], "new")
    ]


def test_each_stretch_of_a_rule_with_gaps_has_its_own_source_words():
    rules = [(["Switch off the"], ["Schalten Sie die", "aus"], []), (["pump"], ["Pumpe"], [])]
    links = [("Switch", "Schalten"), ("off", "aus"), ("pump", "Pumpe")]
    assert phrases("Switch off the pump", "Schalten Sie die Pumpe aus", rules, links) == [
        ("Schalten Sie die", ["Switch"], None),
        ("Pumpe", ["pump"], None),
        ("aus", ["off"], None),
    ]


def test_function_words_credit_no_post_edit():
    rules = [(["and the"], ["und die"], ["a"]), (["pump"], ["Pumpe"], ["b"])]
    assert [teacher for *_, teacher in phrases("and the pump", "und die Pumpe", rules)] == [
        None,
        "b",
    ]


def test_neighbouring_source_words_are_one_stretch():
    source, links = "the water pump, old", [(it, "Altpumpe") for it in ("old", "pump", "water")]
    [word] = find_words(source, explained(source, "Altpumpe", [], links))
    assert [source[slice(*part)] for part in word.source] == ["water pump", "old"]
