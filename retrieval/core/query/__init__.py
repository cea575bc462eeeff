"""From the text in the search box to a parsed query with its filters, and back."""
