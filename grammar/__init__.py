"""Per-sentence hierarchical grammars."""
