"""The commands that import terminology and co-indexing files."""
