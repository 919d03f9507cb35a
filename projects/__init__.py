"""The translators' workflow, with no web framework in it.

Every function takes an `Actor`, or a document or project that one has opened: see `actor.py`.
A segment's text and state change only through `segments/writing.py`, which is the place to start.
"""
