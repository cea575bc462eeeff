"""Counts how often indexers gave two concepts to one record, for choosing senses."""
