"""The REST API for corpora, uploads and incomplete imports."""
