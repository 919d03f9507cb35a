"""Metrics and optimisers."""
