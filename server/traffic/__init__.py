"""Sharing a process among its clients: the limits, who goes first, and long jobs."""
