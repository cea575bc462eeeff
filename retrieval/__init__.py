"""Search: from a query to ranked hits, and the pages and API that show them."""
