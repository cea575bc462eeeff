"""Runs a plan through the index, and turns its hits into captions or a TREC run."""
