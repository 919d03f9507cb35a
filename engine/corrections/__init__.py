"""Changes a draft where the post-edits make that likelier to help than to harm.

`phrases` finds what a translation has for some source words, and `uses` what each post-edit had for
them. From that record, `proposals` gives each possible change its odds, and `fit` its form.
The `corrector` has them sorted by `decision`, has the likely ones made by `editing`, as small edits
that must pass the `check`, and offers the rest as hints.
"""
