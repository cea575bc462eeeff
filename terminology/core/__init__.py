"""Reads terminology files into records, and builds thesaurus, gazetteer and counts of them."""
