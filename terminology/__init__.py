"""Concepts and their terms: from imported files to the lexicon that annotation looks up."""
