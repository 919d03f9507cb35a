from redraft.engine import Settings


def test_a_grammar_that_only_guides_is_narrower_unless_its_limits_were_set(monkeypatch):
    monkeypatch.setenv("REDRAFT_SAMPLE_SIZE", "300")
    guiding = Settings(rule_limit=0).for_guidance()
    assert (guiding.sample_size, guiding.rule_limit) == (300, 0)
    assert guiding.pop_limit < Settings().pop_limit
