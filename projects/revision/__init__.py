"""Changing many finished translations at once: by find and replace, and for a new term."""
