"""Annotation without Django: from a text, by way of candidates and senses, to its mentions."""
