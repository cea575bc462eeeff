"""Corpora and their documents: the way from users' files into the database."""
