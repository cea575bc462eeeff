"""The search page, and the pages that its hits lead to."""
