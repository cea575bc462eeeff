"""Fetching open terminologies and corpora, and handing them to the imports."""
