"""The translators' workflow, with no web framework in it."""
