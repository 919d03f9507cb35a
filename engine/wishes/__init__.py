"""The post-edits and the glossary decide what is said, and the most fluent model decides its form.

`find` turns what a workspace knows into wishes about lemmas. `repair` grants them in a translation,
and has a `judge` choose the endings of each new word and of the words that agree with it.
"""
