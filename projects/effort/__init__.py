"""Who did how much: each person's credit for their own acts, and the figures made of it."""
