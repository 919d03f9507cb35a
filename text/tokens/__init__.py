"""Reversible tokenising, with tags, placeholders and other protected spans."""
