"""The post-edits and the glossary decide what is said, and the most fluent model decides its form.

A wish says that some source words are to become certain lemmas. `find` makes one of each term, and
the corrector makes its own. `repair` grants them in a translation, and has a `judge` choose the
endings of each new word and of the words that agree with it.
"""
