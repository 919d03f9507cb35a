"""Translators' files: `memories` to learn from, and `documents` to translate."""
