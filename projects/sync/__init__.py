"""Keeping a repository's translations and a project in step, in both directions."""
