"""Scores output item by item, and derives figures, intervals and tests from the counts."""
