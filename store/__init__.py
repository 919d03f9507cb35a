"""The post-edit log and the documents."""
