"""Multilingual encoders, which read a hundred languages and translate none.

One gives the word vectors that words are aligned by. The other is a masked language model, and
judges wordings for a pair that has no translation model.
"""
