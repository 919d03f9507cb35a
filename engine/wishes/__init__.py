"""The post-edits and the glossary decide what is said. A lexicon offers forms, and a model judges.

A wish says that some source words are to become certain lemmas. `find` makes one of each term, and
the corrector makes its own. `repair` grants them: it has the old words found by `locate`, and
replaced by `substitution`. That asks `nouns` or `verbs` for options, a `judge` for the best, and
`agreement` for the words that must follow. `address` changes how the `reader` is spoken to.
"""
