"""Suggesting terms for the glossary, from a project's source and from the memory."""
