"""The model folder: its arrays, its manifest and its weights."""
