"""Continued training, for `redraft adapt`."""
