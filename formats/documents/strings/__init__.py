"""The strings of apps. Each is one segment, with its key and its comment as context."""
