"""Translators' file formats."""
