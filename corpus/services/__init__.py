"""What admins do to corpora; pages, API, commands and jobs all write through these modules."""
