"""Quality checks: what is wrong with a translation, as far as a program can tell.

Each check is a function from a `Pair` to its faults. `checker` has the list of them, and makes
findings of the faults. The editor and `redraft check` both use it.
"""
