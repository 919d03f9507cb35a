"""Learning from a document and its finished translation."""
