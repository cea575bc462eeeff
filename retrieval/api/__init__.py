"""Search, completions, similar documents and saved searches over the REST API."""
