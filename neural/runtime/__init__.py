"""Runs transformers with 8-bit weights, for many sentences in one pass.

Each token's row is rounded with a scale of its own, and every sum has a fixed order. So a result
depends neither on what shares its pass nor on the processor's instructions.
"""
