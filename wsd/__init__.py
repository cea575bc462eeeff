"""Annotation: finds the mentions in documents, chooses their senses, and takes corrections."""
