"""Text of any language: tokenising, cutting, preparing it for the models, and rendering."""
