"""CKY with cube pruning."""
