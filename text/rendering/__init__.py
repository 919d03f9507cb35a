"""Turning the decoder's words, or another system's draft, into finished text."""
