"""Judging results: baselines, verdicts and diagnoses, and specs that suit the data."""
