"""Concepts, imported files and local terms over the REST API."""
