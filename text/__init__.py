"""Reversible tokenising, protected spans, case and sentences."""
