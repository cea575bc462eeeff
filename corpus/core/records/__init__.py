"""Third step: validates records, assigns them to stored documents, and reports what changes."""
