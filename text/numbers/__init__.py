"""Numbers: their separators, their values, and how they are spelled out."""
