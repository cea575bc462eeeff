"""Second step: recognises a file's format and turns its content into document records."""
