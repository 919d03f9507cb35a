"""Memories, glossaries and corpora, which `corpus` reads as one stream of units."""
