"""Cutting a text into lines, blocks and sentences."""
