"""Bringing a translated file in line with its source, and leaving all of its other bytes alone.

The formats' own classes read and write whole files. Here an outline says where each entry lies, so
that just the entries that change are taken from a file written anew, and grafted on the old one.
"""
