"""Work on whole files: adding them, new versions, and delivering their translations."""
