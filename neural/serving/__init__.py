"""Runs a neural model: its files, its subwords and its search."""
