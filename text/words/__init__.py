"""Single words: their model forms, case, lemmas and forms of address."""
