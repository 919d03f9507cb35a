"""Says which translations need a human: how much editing to expect, and what meaning was changed.

`comparison` aligns a translation with its source. From that, `lapses` finds omissions, additions
and changed negations, and `estimator` predicts the edits from the `features`.
"""
