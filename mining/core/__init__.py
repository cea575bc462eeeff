"""The way from sentence pairs to proposed terms: alignment, candidates, scoring, proposals."""
