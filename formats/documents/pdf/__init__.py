"""The text of a PDF, as a Word file.

A PDF has only letters and their places. `lines` joins them into lines, `blocks` those into the
paragraphs of a page, `order` puts these in reading order, and `flow` follows them across pages.
"""
