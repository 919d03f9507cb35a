"""Translators' files: memories and glossaries to learn from, documents to translate.

`corpus` reads any of them as a stream of units; `document` opens one to be written back.
"""
