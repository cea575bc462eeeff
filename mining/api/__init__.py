"""The review queue in the REST API."""
