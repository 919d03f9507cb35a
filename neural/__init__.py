"""Neural drafts, continued training and ensembles."""
