"""The ready-made experiments, comparisons and lessons, as data."""
