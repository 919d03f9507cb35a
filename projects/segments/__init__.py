"""Work on segments: their states, repetitions, history, splits and suggestions."""
