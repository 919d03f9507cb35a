"""Steers a neural model's search towards what the translators wrote before."""
