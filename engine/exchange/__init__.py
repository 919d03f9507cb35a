"""Files in and out of a store: import, export, backup and whole documents."""
