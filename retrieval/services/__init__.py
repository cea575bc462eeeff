"""What pages, API and commands do: search, refine, export and save."""
