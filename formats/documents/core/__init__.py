"""What the formats share: text units with inline codes, over a skeleton that keeps all the rest.

A format finds the text in a file, and says how a translation is spelled there. Nothing is
serialised anew: a translation is spliced into the original, and a code is a span of it.
"""
